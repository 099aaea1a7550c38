/* One generation of interleaved rows. */
#ifndef LB_KERNEL_STEP_H
#define LB_KERNEL_STEP_H

#include "kernel/lanes.h"

/* Reads an even `count` of rows and the two after them, and replaces the columns of row i
 * with the next generation of row i + 1. Moving up a row is what lets it work in place. */
typedef void (*lb_step_fn)(const lb_circuit *circuit, const lb_lane_rows *rows, lb_row_ends ends);

typedef struct lb_step_kernels {
    lb_step_fn by_kind[LB_CIRCUIT_TABLE + 1];
} lb_step_kernels;

LB_DECLARE_KERNELS(lb_step_kernels)

#endif
