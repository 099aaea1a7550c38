/* Random configurations for the dense engine. */
#ifndef TESTS_DENSE_CASES_H
#define TESTS_DENSE_CASES_H

#include "support/grid.h"

/* Life-like, with B0 as likely as not. */
lb_rule random_life_like_rule(uint64_t *seed);

/* Any table, so almost surely without any symmetry. */
lb_rule random_table_rule(uint64_t *seed);

/* B3/S23 half of the time, else life-like, isotropic, hexagonal or any table. */
lb_rule random_rule(uint64_t *seed);

/* With a shift or a twist where the border can have one. A sphere takes the shorter side. */
lb_topology random_topology(uint64_t *seed, lb_border border, int64_t width, int64_t height);

/* Any number of threads, and half of the time each a tile shape and a depth. */
void randomise_plan(uint64_t *seed, lb_engine_config *config);

lb_cells soup_for(const lb_engine_config *config, uint64_t seed);

#endif
