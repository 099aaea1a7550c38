#include <string.h>

#include "kernel/census.h"

enum { SIDE = LB_CENSUS_TILE + 2 * LB_CENSUS_STEP };

static void step_window(const lb_circuit *circuit, uint32_t rows[SIDE]) {
    uint32_t next[SIDE] = {0};
    for (int y = 1; y < SIDE - 1; y++) {
        unsigned neighbourhood = 0;
        for (int x = 0; x < SIDE; x++) {
            unsigned column =
                (rows[y - 1] >> x & 1) << 6 | (rows[y] >> x & 1) << 3 | (rows[y + 1] >> x & 1);
            neighbourhood = (neighbourhood & 0333) << 1 | column;
            uint32_t alive = circuit->leaves[neighbourhood / 4] >> neighbourhood % 4 & 1;
            next[y] |= alive << x >> 1;
        }
    }
    memcpy(rows, next, sizeof next);
}

static void advance_tile(const lb_census_batch *batch, uint32_t tile, bool tracing) {
    uint32_t rows[SIDE], seen[SIDE] = {0};
    const uint32_t *from = batch->from + tile - LB_CENSUS_STEP;
    for (int y = 0; y < SIDE; y++)
        rows[y] = from[y - LB_CENSUS_STRIP_ROWS] >> LB_CENSUS_TILE | from[y] |
                  from[y + LB_CENSUS_STRIP_ROWS] << LB_CENSUS_TILE;
    for (int generation = 0; generation < LB_CENSUS_STEP; generation++) {
        for (int y = 0; y < SIDE; y++) seen[y] |= rows[y];
        step_window(&batch->circuits[generation % 2], rows);
    }
    for (uint32_t y = 0; y < LB_CENSUS_TILE; y++)
        batch->to[tile + y] = (tracing ? seen : rows)[LB_CENSUS_STEP + y] & LB_CENSUS_CELLS;
}

static void step(const lb_census_batch *batch, uint64_t *changes) {
    for (size_t i = 0; i < batch->count; i++) {
        uint32_t tile = batch->tiles[i];
        advance_tile(batch, tile, false);
        changes[i] = 0;
        for (uint32_t y = 0; y < LB_CENSUS_TILE; y++) {
            uint32_t changed = batch->from[tile + y] ^ batch->to[tile + y];
            for (unsigned byte = 0; byte < 4; byte++)
                if (changed >> 8 * byte & 0xff)
                    changes[i] |= UINT64_C(1) << (8 * (1 + y / 4) + byte);
        }
    }
}

static void trace(const lb_census_batch *batch) {
    for (size_t i = 0; i < batch->count; i++) advance_tile(batch, batch->tiles[i], true);
}

const lb_census_kernels lb_census_kernels_scalar = {step, trace};
