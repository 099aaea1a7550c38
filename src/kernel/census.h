/* The census kernels: small tiles, each advanced four generations without leaving the registers.
 *
 * A plane is a row of strips, each LB_CENSUS_STRIP_ROWS words long. A word holds 24 cells of one
 * row, at bits 4 to 27, and zeros elsewhere. A tile is 24 consecutive words, named by the index of
 * its first. With four cells of margin all round it is 32 by 32: two AVX-512 vectors. */
#ifndef LB_KERNEL_CENSUS_H
#define LB_KERNEL_CENSUS_H

#include "kernel/circuit.h"
#include "kernel/isa.h"

enum {
    LB_CENSUS_STEP = 4, /* generations, and so also the margin */
    LB_CENSUS_TILE = 24,
    LB_CENSUS_STRIP_ROWS = 66 * LB_CENSUS_TILE
};

#define LB_CENSUS_CELLS UINT32_C(0x0ffffff0)

typedef struct lb_census_batch {
    const lb_circuit *circuits; /* for even and odd generations */
    const uint32_t *from;
    uint32_t *to;
    const uint32_t *tiles;
    size_t count;
} lb_census_batch;

typedef struct lb_census_kernels {
    /* Writes each tile's cells of four generations later, and where they differ from today's. Byte
     * 1 + y / 4 of that stands for row y, and in it bit b or b + 4 for byte b of the row's word. */
    void (*step)(const lb_census_batch *batch, uint64_t *changes);

    /* Writes the cells that are alive in any of the four generations that start with today's. */
    void (*trace)(const lb_census_batch *batch);
} lb_census_kernels;

LB_DECLARE_KERNELS(lb_census_kernels)

/* The same, a cell at a time. */
extern const lb_census_kernels lb_census_kernels_scalar;

#endif
