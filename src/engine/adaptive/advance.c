/* Running the engines in slices of time. */
#include <math.h>

#include "base/clock.h"
#include "base/error.h"
#include "engine/adaptive/adaptive.h"

typedef struct run {
    lb_adaptive *adaptive;
    lb_progress progress;
    lb_big left;
    double total;
    double slice_start, slice_share; /* as fractions of the total */
    double fraction;                 /* the highest reported */
    double deadline;                 /* by the thread's clock */
    double wall_deadline; /* the earliest that it can come, by a clock that is cheaper to read */
    bool cancelled;
} run;

static void report(run *job, double fraction) {
    job->fraction = fmax(job->fraction, fmin(1, fraction));
    job->cancelled = job->cancelled || lb_progress_cancels(job->progress, job->fraction);
}

static int watch_slice(void *context, double fraction) {
    run *job = context;
    report(job, job->slice_start + fraction * job->slice_share);
    return job->cancelled ||
           (lb_seconds() >= job->wall_deadline && lb_thread_seconds() >= job->deadline);
}

static lb_status run_slice(run *job, const lb_big *generations, double seconds, lb_error *error) {
    lb_adaptive *adaptive = job->adaptive;
    lb_engine *worker = adaptive->worker;
    double start = lb_thread_seconds();
    job->deadline = start + seconds;
    job->wall_deadline = lb_seconds() + seconds;
    job->slice_start = 1 - lb_big_to_double(job->left) / job->total;
    job->slice_share = lb_big_to_double(*generations) / job->total;
    lb_big done = {{0}};
    lb_status status =
        worker->ops->advance(worker, generations, (lb_progress){watch_slice, job}, &done, error);
    job->left = lb_big_sub(job->left, done);
    adaptive->config.odd_generation ^= lb_big_bit(&done, 0);
    adaptive->engine.threads = worker->threads;
    adaptive->engine.pinned = worker->pinned;
    double made = lb_big_to_double(done), overhead = adaptive->summarising * made / job->total;
    lb_policy_note_slice(&adaptive->policy, made, lb_thread_seconds() - start + overhead);
    return status;
}

/* HashLife shows nothing for a step that is cut short, so it is judged between steps. They double,
 * which repeats little work, and take the low bits of the count first. */
static lb_status run_hashlife_step(run *job, double seconds, lb_error *error) {
    int *step_log2 = &job->adaptive->step_log2;
    lb_big step = job->left;
    bool is_last = lb_big_bit_length(step) <= *step_log2;
    step = lb_big_sub(step, lb_big_shift_left(lb_big_shift_right(step, *step_log2), *step_log2));
    if (lb_big_sign(step) == 0) step = lb_big_power_of_two(*step_log2);
    seconds += lb_big_to_double(step) * job->adaptive->policy.sparse_pace;
    LB_TRY(run_slice(job, &step, seconds, error));
    *step_log2 += !is_last;
    return LB_OK;
}

static lb_status run_sparse(run *job, double seconds, lb_error *error) {
    lb_big generations = job->left;
    if (job->adaptive->policy.slices > 0) return run_slice(job, &generations, seconds, error);
    generations = lb_big_from(lb_big_clamp(generations, 0, LB_WARM_UP_GENERATIONS));
    return run_slice(job, &generations, INFINITY, error);
}

static lb_status follow(run *job, lb_plan plan, lb_error *error) {
    LB_TRY(lb_adaptive_switch(job->adaptive, plan.engine, error));
    lb_status status = plan.engine == LB_HASHLIFE ? run_hashlife_step(job, plan.seconds, error)
                                                  : run_sparse(job, plan.seconds, error);
    if (status != LB_OK && status != LB_CANCELLED) return status;
    if (lb_big_sign(job->left) == 0) return LB_OK;
    /* A short slice may have reported nothing. */
    report(job, 1 - lb_big_to_double(job->left) / job->total);
    return job->cancelled ? lb_fail(error, LB_CANCELLED, "cancelled") : LB_OK;
}

/* A caller that advances in many pieces is expected to go on for as long as it has already. */
static lb_plan make_plan(run *job) {
    lb_adaptive *adaptive = job->adaptive;
    if (adaptive->out_of_memory[LB_SPARSE] || adaptive->out_of_memory[LB_HASHLIFE])
        return (lb_plan){adaptive->out_of_memory[LB_SPARSE] ? LB_HASHLIFE : LB_SPARSE, INFINITY};
    double horizon = lb_big_to_double(job->left) + adaptive->generations;
    if (adaptive->worker && lb_policy_wants_probe(&adaptive->policy, horizon))
        lb_adaptive_probe(adaptive, (int64_t)fmin(job->total, LB_WARM_UP_GENERATIONS / 2.0));
    return lb_policy_plan(&adaptive->policy, horizon);
}

lb_status lb_adaptive_advance(lb_engine *engine, const lb_big *generations, lb_progress progress,
                              lb_big *done, lb_error *error) {
    lb_adaptive *adaptive = (lb_adaptive *)engine;
    run job = {.adaptive = adaptive,
               .progress = progress,
               .left = *generations,
               .total = lb_big_to_double(*generations)};
    lb_status status = LB_OK;
    bool has_failed = false;
    while (status == LB_OK && lb_big_sign(job.left) > 0) {
        lb_plan plan = make_plan(&job);
        status = follow(&job, plan, error);
        if (!lb_adaptive_may_fall_back(status) || has_failed) continue;
        has_failed = true;
        adaptive->out_of_memory[plan.engine] = true;
        adaptive->out_of_memory[!plan.engine] = false;
        status = LB_OK;
    }
    *done = lb_big_sub(*generations, job.left);
    adaptive->summarising = 0;
    adaptive->generations += lb_big_to_double(*done);
    return status;
}
