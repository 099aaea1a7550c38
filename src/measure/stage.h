/* One stretch of a plan's work, which owns a slice of the progress bar. */
#ifndef MEASURE_STAGE_H
#define MEASURE_STAGE_H

#include "measure/plan.h"

typedef struct bench_stage {
    const bench_plan *plan;
    const char *activity;
    double from, to; /* shares of the whole plan */
} bench_stage;

/* The part of `whole` between two shares of it. */
bench_stage stage_part(bench_stage whole, double from, double to);

/* The plan's options for one grid, back end and thread count. */
lb_universe_options stage_options(bench_stage stage, bench_size size, const char *backend,
                                  int32_t threads);

/* Advances through the plan's driver, reporting progress across the stage. */
lb_status stage_advance(bench_stage stage, lb_universe *universe, uint64_t generations,
                        bench_timing *timing, lb_error *error);

#endif
