/* Rules that go by a name: those that run, and those that are refused. */
#include <string.h>

#include "base/arith.h"
#include "rule/notation.h"

typedef struct named {
    const char *name, *meaning;
} named;

static const named RULES[] = {
    {"Life", "b3/s23"},
    {"Conway", "b3/s23"},
    {"Conway's", "b3/s23"},
    {"Conway Life", "b3/s23"},
    {"Conway's Life", "b3/s23"},
    {"Conway's Game of Life", "b3/s23"},
    {"Game of Life", "b3/s23"},
    {"2x2", "b36/s125"},
    {"34 Life", "b34/s34"},
    {"Amoeba", "b357/s1358"},
    {"Anneal", "b4678/s35678"},
    {"AntiLife", "b0123478/s01234678"},
    {"Assimilation", "b345/s4567"},
    {"Bacteria", "b34/s456"},
    {"Coagulations", "b378/s235678"},
    {"Coral", "b3/s45678"},
    {"Day & Night", "b3678/s34678"},
    {"DayNight", "b3678/s34678"},
    {"Diamoeba", "b35678/s5678"},
    {"DotLife", "b3/s023"},
    {"DryLife", "b37/s23"},
    {"EightLife", "b3/s238"},
    {"Flakes", "b3/s012345678"},
    {"Flock", "b3/s12"},
    {"Fredkin", "b1357/s02468"},
    {"Gnarl", "b1/s1"},
    {"HighLife", "b36/s23"},
    {"HoneyLife", "b38/s238"},
    {"InverseLife", "b0123478/s34678"},
    {"Just Friends", "b2-a/s12"},
    {"Life without Death", "b3/s012345678"},
    {"Live Free or Die", "b2/s0"},
    {"LongLife", "b345/s5"},
    {"LowDeath", "b368/s238"},
    {"Maze", "b3/s12345"},
    {"Mazectric", "b3/s1234"},
    {"Morley", "b368/s245"},
    {"Move", "b368/s245"},
    {"Pedestrian Life", "b38/s23"},
    {"Persian Rug", "b234/s"},
    {"Pseudo Life", "b357/s238"},
    {"Replicator", "b1357/s1357"},
    {"Seeds", "b2/s"},
    {"Serviettes", "b234/s"},
    {"Stains", "b3678/s235678"},
    {"tlife", "b3/s2-i34q"},
    {"Vote", "b5678/s45678"},
    {"Walled Cities", "b45678/s2345"},
};

static const char GENERATIONS[] = "a multi-state Generations rule";
static const char MULTI_STATE[] = "a multi-state rule table";
static const char LARGER_THAN_LIFE[] = "a Larger than Life rule, which looks beyond 3x3 cells";
static const char TRIANGULAR[] = "a rule for a triangular grid";

/* These match the start of a name, since many come in variants such as Banks-II. */
static const named FAMILIES[] = {
    {"Brian's Brain", GENERATIONS},         {"Star Wars", GENERATIONS},
    {"Caterpillars", GENERATIONS},          {"Generations", GENERATIONS},
    {"Larger than Life", LARGER_THAN_LIFE}, {"Bosco", LARGER_THAN_LIFE},
};

/* Parts of the names of well-known rule tables. */
static const char *const RULE_TABLES[] = {
    "banks-",      "chou-reggia",  "codd",     "devore",   "ed-rep",    "hpp",       "hutton",
    "immigration", "investigator", "jvn",      "langton",  "lifeonthe", "loop",      "margolus",
    "nobili",      "perrier",      "quadlife", "tempesti", "turmite",   "wireworld", "worm-"};

/* Steps through a name's letters and digits, in lower case. */
typedef struct spelling {
    const char *rest, *pending;
} spelling;

static char next_character(spelling *name) {
    if (*name->pending) return *name->pending++;
    for (; *name->rest; name->rest++) {
        if (*name->rest == '&') {
            *name = (spelling){name->rest + 1, "and"};
            return next_character(name);
        }
        if (lb_is_letter(*name->rest) || lb_is_digit(*name->rest))
            return (char)lb_lower(*name->rest++);
    }
    return '\0';
}

static bool starts_with_name(const char *text, const char *name) {
    spelling whole = {text, ""}, start = {name, ""};
    for (char wanted; (wanted = next_character(&start));)
        if (next_character(&whole) != wanted) return false;
    return true;
}

bool lb_names_match(const char *a, const char *b) {
    return starts_with_name(a, b) && starts_with_name(b, a);
}

const char *lb_rule_named(const char *name) {
    for (size_t i = 0; i < LB_COUNT(RULES); i++)
        if (lb_names_match(name, RULES[i].name)) return RULES[i].meaning;
    return NULL;
}

/* "345/2/4", "b2/s/c3" or "g3b2s". */
static bool is_generations(const char *text) {
    const char *last = strrchr(text, '/');
    if (last && last != strchr(text, '/')) {
        last += 1 + (last[1] == 'c' || last[1] == 'g');
        return lb_is_digit(*last);
    }
    return (*text == 'g' || *text == 'c') && lb_is_digit(text[1]) && strchr(text, 'b');
}

/* "b4/s345l", and the variants of that suffix. */
static bool is_triangular(const char *text) {
    const char *suffix = strrchr(text, 'l');
    return suffix && strchr(text, '/') &&
           strspn(text, "bs/0123456789xyz") == (size_t)(suffix - text) && strlen(suffix) <= 2;
}

/* "r5,c0,m1,s34..58,b34..45,nm", or Kellie Evans's "5,34,45,34,58". */
static bool is_larger_than_life(const char *text) {
    return lb_is_digit(text[*text == 'r']) && strchr(text, ',') != strrchr(text, ',') &&
           !strchr(text, '/');
}

const char *lb_rule_unsupported_family(const char *text) {
    for (size_t i = 0; i < LB_COUNT(FAMILIES); i++)
        if (starts_with_name(text, FAMILIES[i].name)) return FAMILIES[i].meaning;
    for (size_t i = 0; i < LB_COUNT(RULE_TABLES); i++)
        if (strstr(text, RULE_TABLES[i])) return MULTI_STATE;
    if (is_larger_than_life(text)) return LARGER_THAN_LIFE;
    if (is_generations(text)) return GENERATIONS;
    return is_triangular(text) ? TRIANGULAR : NULL;
}
