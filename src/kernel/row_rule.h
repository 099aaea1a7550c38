/* A rule for the kernels of the plane, whose rows are words. */
#ifndef LB_KERNEL_ROW_RULE_H
#define LB_KERNEL_ROW_RULE_H

#include "kernel/circuit.h"
#include "kernel/lookup_table.h"

/* It has no B0. */
typedef struct lb_row_rule {
    lb_circuit circuit;
    lb_lookup_table table; /* in the circuit's place, for LB_CIRCUIT_TABLE */
} lb_row_rule;

typedef struct lb_plane_rule {
    lb_row_rule phases[2]; /* from an even generation and from an odd one */
    bool alternates;       /* whether they differ */
    lb_circuit_kind kind;  /* that covers both */
} lb_plane_rule;

static inline void lb_plane_rule_init(lb_plane_rule *plane, const lb_rule *rule) {
    lb_rule phases[2];
    plane->alternates = lb_rule_plane_phases(rule, phases) == 2;
    plane->kind = LB_CIRCUIT_LIFE;
    for (int i = 0; i < 2; i++) {
        lb_row_rule *phase = &plane->phases[i];
        lb_circuit_init(&phase->circuit, &phases[i]);
        phase->table = lb_lookup_table_of(&phases[i]);
        if (phase->circuit.kind > plane->kind) plane->kind = phase->circuit.kind;
    }
}

#endif
