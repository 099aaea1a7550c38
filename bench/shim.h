/* Google Benchmark, for benchmarks written in C. Times are always by the wall clock. */
#ifndef BENCH_SHIM_H
#define BENCH_SHIM_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct suite_state suite_state;

typedef enum suite_timing {
    SUITE_LOOPED,    /* as many iterations as --benchmark_min_time calls for */
    SUITE_ONCE,      /* one iteration */
    SUITE_SELF_TIMED /* one iteration, whose time comes from suite_set_seconds */
} suite_timing;

typedef void suite_body(suite_state *state, const void *argument);

/* Keeps copies of the name and of the argument's bytes. */
void suite_add(const char *name, suite_timing timing, suite_body *body, const void *argument,
               size_t argument_size);

/* `while (suite_running(state))` is the timed loop. */
bool suite_running(suite_state *state);
void suite_set_seconds(suite_state *state, double seconds);

/* A figure as it stands, and an amount per iteration that is reported per second. */
void suite_count(suite_state *state, const char *name, double value);
void suite_rate(suite_state *state, const char *name, double per_iteration);

/* Withholds the benchmark's figures, and makes the whole run fail. */
void suite_fail(suite_state *state, const char *why);

void suite_add_context(const char *key, const char *value);

/* Returns the exit status: 1 after a failure, 2 for a bad option or a filter that matches none. */
int suite_run(int argc, char **argv);

#ifdef __cplusplus
}
#endif

#endif
