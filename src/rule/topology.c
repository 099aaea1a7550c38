#include "rule/topology.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/arith.h"
#include "base/error.h"
#include "base/limits.h"
#include "rule/notation.h"

typedef struct border_names {
    char letter; /* in a suffix */
    const char *names[5];
} border_names;

static const border_names BORDERS[] = {
    [LB_BORDER_NONE] = {'\0', {"none"}},
    [LB_BORDER_TORUS] = {'T', {"torus", "toroidal", "wrap", "wrapped", "periodic"}},
    [LB_BORDER_DEAD] = {'P', {"dead", "death", "bounded"}},
    [LB_BORDER_ALIVE] = {'P', {"alive", "live"}},
    [LB_BORDER_REFLECTIVE] = {'P', {"reflective", "reflect", "mirror"}},
    [LB_BORDER_KLEIN] = {'K', {"klein", "klein-bottle"}},
    [LB_BORDER_CROSS_SURFACE] = {'C', {"cross-surface", "projective-plane"}},
    [LB_BORDER_SPHERE] = {'S', {"sphere"}},
};

const char *lb_border_name(lb_border border) { return BORDERS[border].names[0]; }

lb_status lb_border_parse(const char *name, lb_border *border, lb_error *error) {
    for (size_t i = LB_BORDER_TORUS; i < LB_COUNT(BORDERS); i++) {
        for (size_t j = 0; j < LB_COUNT(BORDERS[i].names) && BORDERS[i].names[j]; j++) {
            if (!lb_names_match(name, BORDERS[i].names[j])) continue;
            *border = (lb_border)i;
            return LB_OK;
        }
    }
    return lb_fail(error, LB_ERROR_ARGUMENT,
                   "unknown border '%.200s': choose torus, dead, alive, reflective, klein, "
                   "cross-surface or sphere",
                   name);
}

static lb_status check_size(const lb_topology *topology, lb_error *error) {
    lb_border border = topology->border;
    if (topology->width < 0 || topology->height < 0)
        return lb_fail(error, LB_ERROR_ARGUMENT, "a grid's size cannot be negative");
    if (topology->width > LB_MAX_SIDE || topology->height > LB_MAX_SIDE)
        return lb_fail(error, LB_ERROR_LIMIT,
                       "a grid's size is limited to %" PRId64 " cells a side", LB_MAX_SIDE);
    if (border == LB_BORDER_NONE && (topology->width || topology->height))
        return lb_fail(error, LB_ERROR_ARGUMENT, "a grid with a size needs a border");
    if (border > LB_BORDER_DEAD && !lb_topology_is_finite(topology))
        return lb_fail(error, LB_ERROR_ARGUMENT, "the %s border needs a finite width and height",
                       lb_border_name(border));
    if (border == LB_BORDER_SPHERE && topology->width != topology->height)
        return lb_fail(error, LB_ERROR_ARGUMENT,
                       "the sphere border needs a square grid, not %" PRId64 "x%" PRId64,
                       topology->width, topology->height);
    return LB_OK;
}

/* Along a mirrored edge, Golly knows one shift, and only for an even length. */
static int64_t klein_shift(int64_t shift, int64_t side) {
    return side % 2 == 0 && shift % side != 0;
}

lb_status lb_topology_normalise(lb_topology *topology, lb_error *error) {
    if ((unsigned)topology->border >= LB_COUNT(BORDERS))
        return lb_fail(error, LB_ERROR_ARGUMENT, "unknown border %u", (unsigned)topology->border);
    LB_TRY(check_size(topology, error));
    lb_topology result = {.width = topology->width, .height = topology->height};
    if (result.width || result.height) result.border = topology->border;

    if (result.border == LB_BORDER_KLEIN) {
        result.twisted_sides = topology->twisted_sides;
        if (result.twisted_sides)
            result.shift_y = klein_shift(topology->shift_y, result.height);
        else
            result.shift_x = klein_shift(topology->shift_x, result.width);
    } else if (topology->border == LB_BORDER_TORUS && (topology->shift_x || topology->shift_y)) {
        if (!lb_topology_is_finite(&result))
            return lb_fail(error, LB_ERROR_ARGUMENT, "a shifted border needs a finite grid");
        result.shift_x = topology->shift_x % result.width;
        result.shift_y = topology->shift_y % result.height;
        if (result.shift_x && result.shift_y)
            return lb_fail(error, LB_ERROR_ARGUMENT, "a torus border can be shifted only one way");
    }
    *topology = result;
    return LB_OK;
}

/* One side in a suffix, such as "70*+1". */
typedef struct side {
    int64_t length, shift;
    bool twisted;
} side;

static const char *skip_blanks(const char *text) { return text + strspn(text, " \t\r\n"); }

/* Stops growing far past any limit, rather than overflow. */
static const char *read_number(const char *text, int64_t *value) {
    for (*value = 0; lb_is_digit(*text); text++)
        *value = lb_min(*value * 10 + (*text - '0'), INT64_MAX / 16);
    return text;
}

static const char *read_side(const char *text, side *result) {
    text = read_number(skip_blanks(text), &result->length);
    result->twisted = *text == '*';
    text += result->twisted;
    if ((*text == '+' || *text == '-') && lb_is_digit(text[1])) {
        bool negative = *text == '-';
        text = read_number(text + 1, &result->shift);
        if (negative) result->shift = -result->shift;
    }
    return skip_blanks(text);
}

static lb_border border_of_letter(char letter) {
    for (size_t i = LB_BORDER_TORUS; i < LB_COUNT(BORDERS); i++)
        if (lb_lower(BORDERS[i].letter) == lb_lower(letter)) return (lb_border)i;
    return LB_BORDER_NONE;
}

/* What lb_topology_normalise would drop is a mistake when it was written out. */
static const char *misplaced_mark(lb_border border, side across, side down) {
    if (lb_max(llabs(across.shift), llabs(down.shift)) > INT64_MAX / 32)
        return "the border's shift is too large";
    if (border == LB_BORDER_KLEIN) {
        if (across.twisted && down.twisted) return "a Klein border has only one twist (*)";
        bool misplaced = across.twisted ? down.shift : across.shift;
        return misplaced ? "a Klein border can be shifted only on its twisted side" : NULL;
    }
    if (across.twisted || down.twisted) return "only a Klein border has a twist (*)";
    if (border != LB_BORDER_TORUS && (across.shift || down.shift))
        return "only a torus or Klein border can be shifted";
    return NULL;
}

lb_status lb_topology_parse(const char *suffix, lb_topology *topology, lb_error *error) {
    const char *text = skip_blanks(suffix);
    lb_border border = border_of_letter(*text);
    side across = {0}, down = {0};
    if (border != LB_BORDER_NONE) {
        text = read_side(text + 1, &across);
        down.length = across.length;
        if (*text == ',') text = skip_blanks(text + 1);
        if (lb_is_digit(*text) && strchr(suffix, ',')) text = read_side(text, &down);
    }
    if (*text)
        return lb_fail(error, LB_ERROR_ARGUMENT,
                       "a grid suffix is a border (T, P, K, C or S) and a size, as in :T64,48");
    const char *problem = misplaced_mark(border, across, down);
    if (problem) return lb_fail(error, LB_ERROR_ARGUMENT, "%s", problem);

    lb_topology result = {border,       across.length, down.length,
                          across.shift, down.shift,    !across.twisted};
    LB_TRY(lb_topology_normalise(&result, error));
    *topology = result;
    return LB_OK;
}

static int print_side(char *out, size_t size, char prefix, side value) {
    const char *twist = value.twisted ? "*" : "";
    if (!value.shift) return snprintf(out, size, "%c%d%s", prefix, (int)value.length, twist);
    return snprintf(out, size, "%c%d%s%+d", prefix, (int)value.length, twist, (int)value.shift);
}

lb_suffix lb_topology_suffix(const lb_topology *topology) {
    if (topology->border == LB_BORDER_NONE) return (lb_suffix){""};
    bool klein = topology->border == LB_BORDER_KLEIN;
    side across = {topology->width, topology->shift_x, klein && !topology->twisted_sides};
    side down = {topology->height, topology->shift_y, klein && topology->twisted_sides};

    lb_suffix suffix = {":"};
    size_t room = sizeof suffix.text / 2;
    int used = 1 + print_side(suffix.text + 1, room, BORDERS[topology->border].letter, across);
    if (topology->border != LB_BORDER_SPHERE) print_side(suffix.text + used, room, ',', down);
    return suffix;
}
