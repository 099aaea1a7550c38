/* The stored cells, and what the border puts around them. */
#ifndef LB_ENGINE_DENSE_GRID_H
#define LB_ENGINE_DENSE_GRID_H

#include "engine/dense/bits.h"
#include "rule/rule.h"

/* Coordinates count from the first cell held. */
typedef struct lb_grid {
    lb_bits cells;
    lb_topology topology; /* its height is that of the rows held */
    /* In a band of a larger grid: rows on that side come from a neighbour, and lie in `cells`. */
    bool open_above, open_below;
} lb_grid;

/* Whether the outside is all dead or all alive, rather than a copy of the inside. */
static inline bool lb_grid_has_walls(const lb_grid *grid) {
    return grid->topology.border == LB_BORDER_DEAD || grid->topology.border == LB_BORDER_ALIVE;
}

/* Whether each row's two ends are neighbours. */
bool lb_grid_rows_are_rings(const lb_grid *grid);

/* Whether cells fetched from beyond the border go on to behave as their originals do. A mirrored or
 * turned copy does so only under a rule with that symmetry. */
bool lb_grid_allows_deep_halos(const lb_grid *grid, const lb_rule *rule);

/* Copies any window of the plane that the border tiles with copies of the grid. What lies behind a
 * wall is left as it was. */
void lb_grid_fetch(const lb_grid *grid, lb_rect window, lb_bits to);

#endif
