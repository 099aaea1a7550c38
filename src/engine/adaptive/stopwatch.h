/* Adds up spells of work. Wall time is cheap to read, but on a busy machine it would blame
 * whichever engine happened to be running, so the sum is capped by the thread's own processor time.
 */
#ifndef LB_ENGINE_ADAPTIVE_STOPWATCH_H
#define LB_ENGINE_ADAPTIVE_STOPWATCH_H

#include "base/clock.h"

/* Zeroed, it is ready. */
typedef struct lb_stopwatch {
    double wall; /* the sum so far */
    double thread_start;
} lb_stopwatch;

static inline double lb_thread_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* Returns the moment to give to lb_stopwatch_stop. */
static inline double lb_stopwatch_start(lb_stopwatch *watch) {
    if (watch->wall == 0) watch->thread_start = lb_thread_seconds();
    return lb_seconds();
}

static inline void lb_stopwatch_stop(lb_stopwatch *watch, double start) {
    watch->wall += lb_seconds() - start;
}

/* Returns the sum, and begins another. The caller may have changed threads meanwhile. */
static inline double lb_stopwatch_take(lb_stopwatch *watch) {
    double wall = watch->wall, thread = lb_thread_seconds() - watch->thread_start;
    watch->wall = 0;
    return thread > 0 && thread < wall ? thread : wall;
}

#endif
