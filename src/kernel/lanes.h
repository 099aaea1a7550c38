/* Rows of cells laid out so that stepping them needs no shifts.
 *
 * A row is `columns` vectors, a power of two, and its cell x is bit x / columns of vector
 * x % columns. Left and right neighbours are thus the same bit, or lane, of adjacent vectors. A
 * ghost vector at each end holds the neighbours of the outer columns, moved by one lane. */
#ifndef LB_KERNEL_LANES_H
#define LB_KERNEL_LANES_H

#include <stddef.h>

#include "kernel/circuit.h"
#include "kernel/isa.h"

enum { LB_MIN_COLUMNS = 2, LB_MAX_COLUMNS = 64, LB_GHOSTS = 2 };

/* Consecutive rows of `columns` + LB_GHOSTS vectors each, aligned as vectors. */
typedef struct lb_lane_rows {
    void *first;
    size_t columns, count;
} lb_lane_rows;

/* What lies beyond the ends of a row. Zeroed, the row is a ring. */
typedef struct lb_row_ends {
    bool closed;   /* a wall stands beyond each end */
    size_t wall_x; /* if not 0, this cell is a wall too */
    uint64_t wall; /* all ones if walls are alive, else 0 */
} lb_row_ends;

typedef struct lb_lane_kernels {
    int64_t vector_bits;

    /* From and to packed rows of columns * vector_bits cells, `stride` words apart. */
    void (*interleave)(const uint64_t *packed, size_t stride, lb_lane_rows rows);
    void (*deinterleave)(lb_lane_rows rows, uint64_t *packed, size_t stride);

    /* Restores the walls and ghosts of rows whose columns have changed. */
    void (*seal)(lb_lane_rows rows, const lb_row_ends *ends);
} lb_lane_kernels;

LB_DECLARE_KERNELS(lb_lane_kernels)

#endif
