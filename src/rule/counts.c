/* B/S notation: neighbour counts, Alan Hensel's letters for their shapes, and the H and V suffixes.
 */
#include <string.h>

#include "base/arith.h"
#include "rule/notation.h"

enum { NW = LB_NORTH_WEST, N = LB_NORTH, NE = LB_NORTH_EAST, W = LB_WEST };
enum { E = LB_EAST, SW = LB_SOUTH_WEST, S = LB_SOUTH, SE = LB_SOUTH_EAST };

enum { MOST_NEIGHBOURS = 8, LETTER_COUNT = 13, BIRTH = 0, SURVIVAL = 1, UNLABELLED = 2 };

static const char LETTERS[LETTER_COUNT + 1] = "aceijknqrtwyz";

/* One arrangement for each letter, with 1 to 4 neighbours; 0 where the letter is not used. */
static const uint16_t SHAPES[LETTER_COUNT][4] = {
    /* a */ {0, NW | N, NW | N | W, NW | N | NE | W},
    /* c */ {NW, NW | NE, NW | NE | SW, NW | NE | SW | SE},
    /* e */ {N, N | W, N | W | E, N | W | E | S},
    /* i */ {0, N | S, NW | N | NE, NW | N | SW | S},
    /* j */ {0, 0, NW | N | E, NW | N | E | S},
    /* k */ {0, NW | E, NW | E | S, NW | N | E | SW},
    /* n */ {0, NW | SE, NW | N | SW, NW | N | NE | SW},
    /* q */ {0, 0, NW | N | SE, NW | N | W | SE},
    /* r */ {0, 0, NW | N | S, NW | N | W | E},
    /* t */ {0, 0, 0, NW | N | NE | S},
    /* w */ {0, 0, 0, NW | N | E | SE},
    /* y */ {0, 0, NW | NE | S, NW | N | SW | SE},
    /* z */ {0, 0, 0, NW | N | S | SE},
};

typedef enum choice { ABSENT, ALL_SHAPES, LISTED_SHAPES, OTHER_SHAPES } choice;

/* The birth or the survival conditions. */
typedef struct half {
    int role;
    choice choices[MOST_NEIGHBOURS + 1];
    unsigned letters[MOST_NEIGHBOURS + 1]; /* as written, a bit each */
} half;

/* Above four neighbours, a letter names the complement of its shape below four. */
static unsigned shape_of(int letter, int count) {
    if (count == 0 || count == MOST_NEIGHBOURS) return 0;
    if (count <= 4) return SHAPES[letter][count - 1];
    unsigned complement = shape_of(letter, MOST_NEIGHBOURS - count);
    return complement ? complement ^ LB_MOORE : 0;
}

static unsigned letters_for(int count) {
    unsigned letters = 0;
    for (int letter = 0; letter < LETTER_COUNT; letter++)
        if (shape_of(letter, count)) letters |= 1U << letter;
    return letters;
}

static bool has_letters(const half *conditions) {
    unsigned letters = 0;
    for (int count = 0; count <= MOST_NEIGHBOURS; count++) letters |= conditions->letters[count];
    return letters != 0;
}

static unsigned chosen_letters(const half *conditions, int count) {
    if (conditions->choices[count] == ABSENT) return 0;
    if (conditions->choices[count] == LISTED_SHAPES) return conditions->letters[count];
    return letters_for(count) & ~conditions->letters[count];
}

static bool takes_every_shape(const half *conditions, int count) {
    return conditions->choices[count] != ABSENT &&
           chosen_letters(conditions, count) == letters_for(count);
}

static const char *read_count(const char **cursor, half *conditions) {
    int count = *(*cursor)++ - '0';
    if (count > MOST_NEIGHBOURS) return "a cell has at most 8 neighbours";
    bool negated = **cursor == '-';
    *cursor += negated;
    unsigned letters = 0;
    for (const char *found; **cursor && (found = strchr(LETTERS, **cursor)); ++*cursor)
        letters |= 1U << (found - LETTERS);
    if (letters & ~letters_for(count)) return "a letter names no shape for the count before it";

    choice chosen = !letters ? ALL_SHAPES : negated ? OTHER_SHAPES : LISTED_SHAPES;
    if (conditions->choices[count] != ABSENT && conditions->choices[count] != chosen)
        return "a count is given twice, with different meanings";
    conditions->choices[count] = chosen;
    conditions->letters[count] |= letters;
    return NULL;
}

static const char *read_half(const char **cursor, half *conditions) {
    conditions->role = **cursor == 'b' ? BIRTH : **cursor == 's' ? SURVIVAL : UNLABELLED;
    *cursor += conditions->role != UNLABELLED;
    const char *problem = NULL;
    while (!problem && lb_is_digit(**cursor)) problem = read_count(cursor, conditions);
    return problem;
}

/* Reads both halves, and leaves the cursor at the neighbourhood suffix or the end. */
static const char *read_halves(const char **cursor, half halves[2]) {
    half first = {0}, second = {0};
    const char *problem = read_half(cursor, &first);
    if (problem) return problem;
    char separator = **cursor;
    *cursor += separator == '/' || separator == '_';
    problem = read_half(cursor, &second);
    if (problem) return problem;

    if (separator == '_' && !has_letters(&first) && !has_letters(&second))
        return "birth and survival are separated by a slash, as in B3/S23";
    if (first.role == second.role && first.role != UNLABELLED)
        return "it has two B parts or two S parts";
    if (first.role == second.role && separator != '/' && separator != '_')
        return "it needs a slash, a B or an S, as in B3/S23";
    bool birth_first = first.role == BIRTH || second.role == SURVIVAL;
    halves[BIRTH] = birth_first ? first : second;
    halves[SURVIVAL] = birth_first ? second : first;
    return NULL;
}

static const char *check_neighbourhood(const half *conditions, unsigned neighbours) {
    if (neighbours == LB_MOORE) return NULL;
    if (has_letters(conditions)) return "shape letters cannot be used with H or V";
    for (int count = lb_neighbour_count(neighbours) + 1; count <= MOST_NEIGHBOURS; count++)
        if (conditions->choices[count] != ABSENT)
            return "a cell has 6 neighbours with H, and 4 with V";
    return NULL;
}

static void fill_table(lb_rule *rule, const half *conditions, unsigned centre,
                       unsigned neighbours) {
    unsigned whole_counts = 0;
    for (int count = 0; count <= MOST_NEIGHBOURS; count++) {
        whole_counts |= (unsigned)takes_every_shape(conditions, count) << count;
        for (unsigned left = chosen_letters(conditions, count);
             left && !(whole_counts >> count & 1); left &= left - 1) {
            unsigned shape = centre | shape_of(__builtin_ctz(left), count);
            for (unsigned symmetry = 0; symmetry < 8; symmetry++)
                lb_rule_set(rule, lb_neighbourhood_transform(shape, symmetry), true);
        }
    }
    for (unsigned cells = 0; cells < LB_NEIGHBOURHOODS; cells++)
        if ((cells & LB_CENTRE_BIT) == centre)
            lb_rule_set(rule, cells, whole_counts >> lb_neighbour_count(cells & neighbours) & 1);
}

/* The shorter of a list of letters and its negation, and the list on a tie. */
static char *print_letters(char *out, unsigned chosen, unsigned others) {
    bool negated = __builtin_popcount(others) + 1 < __builtin_popcount(chosen);
    if (negated) *out++ = '-';
    for (unsigned left = negated ? others : chosen; left; left &= left - 1)
        *out++ = LETTERS[__builtin_ctz(left)];
    return out;
}

static char *print_half(char *out, char label, const half *conditions) {
    *out++ = label;
    for (int count = 0; count <= MOST_NEIGHBOURS; count++) {
        unsigned chosen = chosen_letters(conditions, count);
        bool whole = takes_every_shape(conditions, count);
        if (whole || chosen) *out++ = (char)('0' + count);
        if (!whole && chosen) out = print_letters(out, chosen, letters_for(count) & ~chosen);
    }
    return out;
}

const char *lb_rule_read_counts(const char *text, lb_rule *rule) {
    half halves[2];
    const char *problem = read_halves(&text, halves);
    if (problem) return problem;
    unsigned neighbours = *text == 'h' ? LB_HEXAGONAL : *text == 'v' ? LB_VON_NEUMANN : LB_MOORE;
    if (text[neighbours != LB_MOORE])
        return "expected neighbour counts for birth and survival, as in B3/S23";

    for (int role = BIRTH; role <= SURVIVAL; role++) {
        problem = check_neighbourhood(&halves[role], neighbours);
        if (problem) return problem;
        fill_table(rule, &halves[role], role == SURVIVAL ? LB_CENTRE_BIT : 0, neighbours);
    }
    char *out = print_half(rule->name, 'B', &halves[BIRTH]);
    *out++ = '/';
    out = print_half(out, 'S', &halves[SURVIVAL]);
    if (neighbours != LB_MOORE) *out = neighbours == LB_HEXAGONAL ? 'H' : 'V';
    return NULL;
}
