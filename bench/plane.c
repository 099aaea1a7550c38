/* Time to solution on the unbounded plane, on one thread. Each iteration makes a new universe, so
 * nothing is cached, and ends with the population in hand. */
#include <string.h>

#include "suite.h"

static const char *const ENGINES[] = {"hashlife", "auto", "sparse"};

typedef struct plane_case {
    const char *name, *generations;
    const char *population; /* as Golly finds it */
    size_t engines;         /* how many of ENGINES can finish it */
} plane_case;

#define SOUP "soup"

static const plane_case CASES[] = {
    {"rabbits", "17331", "1744", 3},
    {"acorn", "2^60", "633", 2},
    {"gosper-gun", "3e31", "5000000000000000000000000000036", 2},
    {"infinite-growth", "2^30", "119304719", 2},
    {"puffer-train", "2^14", "52548", 3},
    {"replicator", "2^14", "992", 3},
    {SOUP, "2^13", "3306", 3},
};

static lb_status start(const plane_case *job, const char *engine, lb_universe **universe,
                       lb_error *error) {
    const lb_universe_options options = {
        .struct_size = sizeof options, .engine = engine, .threads = 1};
    if (strcmp(job->name, SOUP) == 0) {
        lb_universe_options on_the_plane = options;
        on_the_plane.rule = "B3/S23:T0,0";
        return lb_universe_create_soup(0.5, SOUP_SEED, &on_the_plane, universe, error);
    }
    lb_pattern *pattern;
    LB_TRY(lb_pattern_lookup(job->name, &pattern, error));
    lb_status status = lb_universe_create(pattern, &options, universe, error);
    lb_pattern_destroy(pattern);
    return status;
}

static lb_status solve(const plane_case *job, const char *engine, lb_error *error) {
    lb_universe *universe;
    char population[LB_NUMBER_SIZE] = "";
    LB_TRY(start(job, engine, &universe, error));
    lb_status status = lb_universe_advance_text(universe, job->generations, NULL, NULL, error);
    if (status == LB_OK)
        status =
            lb_universe_get_text(universe, LB_POPULATION, population, sizeof population, error);
    lb_universe_destroy(universe);
    if (status != LB_OK || strcmp(population, job->population) == 0) return status;
    return wrong_answer(error, "population %.60s, not %s", population, job->population);
}

static lb_status time_solution(suite_state *state, benchmark_case which, lb_error *error) {
    while (suite_running(state)) LB_TRY(solve(which.details, ENGINES[which.variant], error));
    return LB_OK;
}

void add_plane_benchmarks(void) {
    for (const plane_case *job = CASES; job < CASES + LB_COUNT(CASES); job++)
        for (size_t engine = 0; engine < LB_COUNT(ENGINES) && engine < job->engines; engine++)
            add_benchmark(SUITE_LOOPED, time_solution, (benchmark_case){job, engine},
                          "plane/%s/%s/%s", job->name, job->generations, ENGINES[engine]);
}
