/* Picks small groups of connected cells out of one of an arena's planes. */
#ifndef LB_ANALYSIS_CENSUS_ISLAND_H
#define LB_ANALYSIS_CENSUS_ISLAND_H

#include "analysis/census/arena.h"

typedef struct lb_island {
    lb_patch patch; /* with a cell in its first row and in its first column */
    lb_point corner;
} lb_island;

/* The cells that link to the live cell `seed` by steps of at most LB_INFLUENCE. False if they do
 * not fit a patch. */
bool lb_island_find(const uint32_t *plane, lb_point seed, lb_island *island);

/* Likewise for the cells of `outline` that touch, which it removes. `inside` gets the cells of
 * `plane` that lie on them. */
bool lb_island_take(uint32_t *outline, const uint32_t *plane, lb_point seed, lb_patch *taken,
                    lb_patch *inside);

/* Appends a patch's cells. */
lb_status lb_patch_shape(const lb_patch *patch, lb_shape *shape);

#endif
