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
    double share_left; /* at the start of the slice */
    double fraction;   /* the highest reported */
    double deadline;
    bool cancelled;
} run;

static int watch_slice(void *context, double fraction) {
    run *job = context;
    job->fraction = fmax(job->fraction, 1 - job->share_left * (1 - fraction));
    job->cancelled = job->cancelled || lb_progress_cancels(job->progress, job->fraction);
    return job->cancelled || lb_seconds() >= job->deadline;
}

static lb_status run_slice(run *job, double seconds, lb_error *error) {
    lb_adaptive *adaptive = job->adaptive;
    lb_engine *worker = adaptive->worker;
    double start = lb_seconds();
    job->deadline = start + seconds;
    job->share_left = lb_big_to_double(job->left) / job->total;
    lb_big done = {{0}};
    lb_status status =
        worker->ops->advance(worker, &job->left, (lb_progress){watch_slice, job}, &done, error);
    job->left = lb_big_sub(job->left, done);
    adaptive->config.odd_generation ^= lb_big_bit(&done, 0);
    adaptive->engine.threads = worker->threads;
    adaptive->engine.pinned = worker->pinned;
    lb_policy_note_run(&adaptive->policy, lb_big_to_double(done), lb_seconds() - start);
    return status == LB_CANCELLED && !job->cancelled ? LB_OK : status;
}

static lb_plan make_plan(run *job) {
    lb_adaptive *adaptive = job->adaptive;
    if (adaptive->out_of_memory[LB_SPARSE] || adaptive->out_of_memory[LB_HASHLIFE])
        return (lb_plan){.engine = adaptive->out_of_memory[LB_SPARSE] ? LB_HASHLIFE : LB_SPARSE,
                         .seconds = INFINITY};
    lb_plan plan = lb_policy_plan(&adaptive->policy, lb_big_to_double(job->left));
    if (!plan.probe || !adaptive->worker) return plan;
    lb_adaptive_probe(adaptive);
    return lb_policy_plan(&adaptive->policy, lb_big_to_double(job->left));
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
        status = lb_adaptive_switch(adaptive, plan.engine, error);
        if (status == LB_OK) status = run_slice(&job, plan.seconds, error);
        if (!lb_adaptive_may_fall_back(status) || has_failed) continue;
        has_failed = true;
        adaptive->out_of_memory[plan.engine] = true;
        adaptive->out_of_memory[!plan.engine] = false;
        status = LB_OK;
    }
    *done = lb_big_sub(*generations, job.left);
    return status;
}
