/* A census's options, checked and resolved, and the soups that they stand for. */
#ifndef LB_ANALYSIS_CENSUS_PLAN_H
#define LB_ANALYSIS_CENSUS_PLAN_H

#include <lifebench/analysis.h>

#include "universe/universe.h"

typedef struct lb_census_plan {
    lb_census_options options; /* with every default filled in but the budget's */
    lb_setup setup;
    lb_rect area; /* of a soup */
    bool on_plane;
} lb_census_plan;

lb_status lb_census_plan_make(const lb_census_options *options, lb_census_plan *plan,
                              lb_error *error);

lb_status lb_census_plan_soup(const lb_census_plan *plan, uint64_t index, lb_cells *cells,
                              lb_error *error);

#endif
