#include "measure/stage.h"

static double share_at(const bench_stage *stage, double fraction) {
    return stage->from + fraction * (stage->to - stage->from);
}

bench_stage stage_part(bench_stage whole, double from, double to) {
    return (bench_stage){whole.plan, whole.activity, share_at(&whole, from), share_at(&whole, to)};
}

lb_universe_options stage_options(bench_stage stage, bench_size size, const char *backend,
                                  int32_t threads) {
    lb_universe_options options = stage.plan->options;
    options.struct_size = sizeof options;
    options.width = size.width;
    options.height = size.height;
    options.backend = backend;
    options.threads = threads;
    return options;
}

static int report_progress(void *context, double fraction) {
    const bench_stage *stage = context;
    const bench_plan *plan = stage->plan;
    return plan->progress &&
           plan->progress(plan->progress_context, stage->activity, share_at(stage, fraction));
}

lb_status stage_advance(bench_stage stage, lb_universe *universe, uint64_t generations,
                        bench_timing *timing, lb_error *error) {
    return stage.plan->driver->advance(universe, generations, report_progress, &stage, timing,
                                       error);
}
