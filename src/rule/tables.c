/* Notations that spell out a truth table: MAP, and Wolfram's numbers. */
#include <stdlib.h>
#include <string.h>

#include "base/arith.h"
#include "rule/notation.h"

static const char BASE64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/* The cells that index a MAP's entries, most significant first. */
typedef struct map_layout {
    size_t characters;
    int cell_count;
    uint16_t cells[9];
} map_layout;

static const map_layout LAYOUTS[] = {
    {86,
     9,
     {LB_NORTH_WEST, LB_NORTH, LB_NORTH_EAST, LB_WEST, LB_CENTRE_BIT, LB_EAST, LB_SOUTH_WEST,
      LB_SOUTH, LB_SOUTH_EAST}},
    /* Not reading order, but the order in which Golly 3.3 runs these. */
    {22, 7, {LB_SOUTH, LB_SOUTH_EAST, LB_WEST, LB_CENTRE_BIT, LB_EAST, LB_NORTH_WEST, LB_NORTH}},
    {6, 5, {LB_NORTH, LB_WEST, LB_CENTRE_BIT, LB_EAST, LB_SOUTH}},
};

static unsigned sextet_of(char character) { return (unsigned)(strchr(BASE64, character) - BASE64); }

static void fill_from_map(const char *base64, const map_layout *layout, lb_rule *rule) {
    for (unsigned cells = 0; cells < LB_NEIGHBOURHOODS; cells++) {
        unsigned entry = 0;
        for (int i = 0; i < layout->cell_count; i++)
            entry = entry << 1 | ((cells & layout->cells[i]) != 0);
        lb_rule_set(rule, cells, sextet_of(base64[entry / 6]) >> (5 - entry % 6) & 1);
    }
    /* Only the top two bits of the last character are entries. */
    size_t last = layout->characters - 1;
    (void)snprintf(rule->name, sizeof rule->name, "MAP%.*s%c", (int)last, base64,
                   BASE64[sextet_of(base64[last]) & 0x30]);
}

const char *lb_rule_read_map(const char *base64, lb_rule *rule) {
    size_t length = strspn(base64, BASE64);
    if (base64[length] && strcmp(base64 + length, "==") != 0)
        return "MAP must be followed by base64";
    for (size_t i = 0; i < LB_COUNT(LAYOUTS); i++) {
        if (LAYOUTS[i].characters != length) continue;
        fill_from_map(base64, &LAYOUTS[i], rule);
        return NULL;
    }
    return "MAP must be followed by 86, 22 or 6 base64 characters";
}

/* Each row is the next generation of the one above it, and a live cell stays alive. */
const char *lb_rule_read_wolfram(const char *number, lb_rule *rule) {
    char *end;
    unsigned long code = strtoul(number, &end, 10);
    if (*end || code > 254 || code % 2)
        return "a Wolfram rule's number must be even, from 0 to 254";
    for (unsigned cells = 0; cells < LB_NEIGHBOURHOODS; cells++)
        lb_rule_set(rule, cells, cells & LB_CENTRE_BIT || code >> (cells / LB_NORTH_EAST) & 1);
    (void)snprintf(rule->name, sizeof rule->name, "W%lu", code);
    return NULL;
}
