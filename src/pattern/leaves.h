/* How much of the plane a set of cells covers, found without expanding it. */
#ifndef LB_PATTERN_LEAVES_H
#define LB_PATTERN_LEAVES_H

#include "pattern/cells.h"

/* The 64x64 squares with a live cell, a shared one counted each time it appears. For a raster, all
 * the squares of its area. */
lb_status lb_cells_count_leaves(const lb_cells *cells, double *count, lb_error *error);

#endif
