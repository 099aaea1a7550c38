#include <omp.h>

#include "engine/dense/dense.h"

int lb_dense_work(const lb_dense *dense, int threads, bool pin, lb_work_fn work, void *context) {
    if (threads == 1) {
        work(context, (lb_worker){0, 1});
        return 1;
    }
    const lb_hardware *hardware = pin ? dense->hardware : NULL;
    int granted = 1;
#pragma omp parallel num_threads(threads)
    {
        lb_worker worker = {omp_get_thread_num(), omp_get_num_threads()};
        if (worker.number == 0) granted = worker.team;
        lb_pin previous = {0};
        if (hardware) previous = lb_hardware_pin(hardware, worker.number, worker.team);
        work(context, worker);
        if (hardware) lb_hardware_unpin(hardware, previous);
    }
    return granted;
}

void lb_worker_meet(lb_worker worker) {
    /* A lone worker has no region of its own, and must not wait in one of the caller's. */
    if (worker.team == 1) return;
#pragma omp barrier
}
