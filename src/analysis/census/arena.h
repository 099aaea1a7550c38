/* The patch of plane, about 1,400 cells a side, on which a census runs one soup after another.
 * It moves four generations a step, and only where something changed in the step before, so still
 * lifes and oscillators of period 2 or 4 cost nothing. */
#ifndef LB_ANALYSIS_CENSUS_ARENA_H
#define LB_ANALYSIS_CENSUS_ARENA_H

#include "analysis/sweep.h"
#include "kernel/census.h"

enum { LB_PATCH_SIDE = 16, LB_ARENA_SIDE = 64 /* tiles */ };

/* A few cells: bit x of row y. */
typedef struct lb_patch {
    uint16_t rows[LB_PATCH_SIDE];
} lb_patch;

typedef struct lb_tile_list {
    size_t count;
    uint32_t tiles[LB_ARENA_SIDE * LB_ARENA_SIDE];
} lb_tile_list;

typedef struct lb_arena {
    const lb_census_kernels *kernels;
    lb_circuit circuits[2];
    uint32_t *cells, *spare; /* the two planes; a sleeping tile is the same in both */
    uint64_t awake[LB_ARENA_SIDE], awake_rows; /* the tiles that the next step must compute */
    uint64_t used[LB_ARENA_SIDE];              /* those that have ever been awake */
    lb_rect used_bounds;                       /* in cells */
    lb_tile_list stepped, used_list;           /* the tiles of the last step, and of `used` */
    uint64_t changes[LB_ARENA_SIDE * LB_ARENA_SIDE];
    uint32_t planes[2][LB_ARENA_SIDE * LB_CENSUS_STRIP_ROWS];
} lb_arena;

/* `arena` must be zeroed. */
void lb_arena_init(lb_arena *arena, const lb_law *law, const lb_census_kernels *kernels);

/* Clears the arena and puts `soup` in its middle. */
void lb_arena_start(lb_arena *arena, const lb_patch *soup);

/* False, with the arena fit only for a new start, if the cells have come too near its edge. */
bool lb_arena_step(lb_arena *arena);

static inline bool lb_arena_is_asleep(const lb_arena *arena) { return arena->awake_rows == 0; }

static inline lb_point lb_tile_corner(uint32_t tile) {
    return (lb_point){tile / LB_CENSUS_STRIP_ROWS * LB_CENSUS_TILE, tile % LB_CENSUS_STRIP_ROWS};
}

/* Flips the cells of a patch whose corner is at `corner`, and wakes what that affects. */
void lb_arena_flip(lb_arena *arena, const lb_patch *patch, lb_point corner);

/* Finds some live cell within `area`, which may reach beyond the arena. */
bool lb_arena_find(const lb_arena *arena, lb_rect area, lb_point *cell);

/* A hash of the tiles that the last step computed. */
uint64_t lb_arena_fingerprint(const lb_arena *arena);

int64_t lb_arena_population(const lb_arena *arena);
lb_status lb_arena_shape(const lb_arena *arena, lb_shape *shape);

/* Fills the spare plane with the cells that are alive at any time in the next step. The arena
 * cannot be stepped again. */
void lb_arena_trace(lb_arena *arena);

/* Advances a patch by one step, away from all else, and moves `corner` along with the cells. False
 * if they die out or outgrow a patch. */
bool lb_arena_step_alone(lb_arena *arena, lb_patch *patch, lb_point *corner);

#endif
