/* A rule's truth table in the order that kernel/lookup.h reads it. */
#ifndef LB_KERNEL_LOOKUP_TABLE_H
#define LB_KERNEL_LOOKUP_TABLE_H

#include "rule/rule.h"

/* Take each row of a neighbourhood as three bits, the leftmost cell lowest. The outcome is bit
 * `below` of byte `above + 8 * middle`. */
typedef struct lb_lookup_table {
    uint8_t bytes[LB_NEIGHBOURHOODS / 8];
} lb_lookup_table;

static inline lb_lookup_table lb_lookup_table_of(const lb_rule *rule) {
    static const unsigned reversed[8] = {0, 4, 2, 6, 1, 5, 3, 7};
    lb_lookup_table table = {{0}};
    for (unsigned i = 0; i < LB_NEIGHBOURHOODS; i++) {
        unsigned block = reversed[i / 8 % 8] << 6 | reversed[i / 64] << 3 | reversed[i % 8];
        table.bytes[i / 8] |= (uint8_t)(lb_rule_next(rule, block) << i % 8);
    }
    return table;
}

#endif
