/* One generation of interleaved rows. */
#ifndef LB_KERNEL_STEP_H
#define LB_KERNEL_STEP_H

#include "kernel/fold.h"

/* What lies beyond the ends of a row. Zeroed, the row is a ring. */
typedef struct lb_row_ends {
    bool closed;   /* whether a wall stands beyond each end */
    uint64_t wall; /* all ones if walls are alive */
} lb_row_ends;

/* Reads an even `count` of rows and the two after them, and replaces the columns of row i
 * with the next generation of row i + 1. Moving up a row is what lets it work in place. */
typedef void (*lb_step_fn)(const lb_circuit *circuit, const lb_lane_rows *rows, lb_row_ends ends);

/* The same for folded rows. With generated code, their length must be one that it has. */
typedef void (*lb_folded_step_fn)(const lb_circuit *circuit, const lb_lane_rows *rows,
                                  const lb_fold_sides *sides);

/* For each row length from the shortest, a step of rows whose ghosts are filled. */
typedef struct lb_generated_code {
    void (*step_row_pairs[LB_ROW_LENGTHS])(void *first, size_t pairs);
} lb_generated_code;

typedef struct lb_life_kernels {
    lb_step_fn life;
    lb_folded_step_fn folded_life;
} lb_life_kernels;

typedef struct lb_rule_kernels {
    lb_step_fn life_like, table;
    lb_folded_step_fn folded;
} lb_rule_kernels;

LB_DECLARE_KERNELS(lb_life_kernels)
LB_DECLARE_KERNELS(lb_rule_kernels)

static inline lb_step_fn lb_step_for(lb_isa isa, lb_circuit_kind kind) {
    if (kind == LB_CIRCUIT_LIFE) return lb_life_kernels_for(isa)->life;
    const lb_rule_kernels *kernels = lb_rule_kernels_for(isa);
    return kind == LB_CIRCUIT_LIFE_LIKE ? kernels->life_like : kernels->table;
}

static inline lb_folded_step_fn lb_folded_step_for(lb_isa isa, lb_circuit_kind kind) {
    return kind == LB_CIRCUIT_LIFE ? lb_life_kernels_for(isa)->folded_life
                                   : lb_rule_kernels_for(isa)->folded;
}

#endif
