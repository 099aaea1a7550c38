/* Random cells. Each depends on the seed, the density and its coordinates alone. Users store seeds,
 * so the generator never changes. */
#ifndef LB_PATTERN_SOUP_H
#define LB_PATTERN_SOUP_H

#include "pattern/cells.h"

/* The soup within `area`, as a raster that makes its cells when they are read. */
lb_status lb_soup_create(lb_rect area, double density, uint64_t seed, lb_cells *cells,
                         lb_error *error);

#endif
