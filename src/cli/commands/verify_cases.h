/* The seeded cases that `verify` runs. */
#ifndef CLI_COMMANDS_VERIFY_CASES_H
#define CLI_COMMANDS_VERIFY_CASES_H

#include <lifebench/lifebench.h>

typedef struct verify_case {
    char rule[128];
    lb_universe_options options; /* all but the rule and the back end */
    uint64_t seed, generations;
} verify_case;

typedef struct verify_outcome {
    uint64_t digest;
    int64_t counts[LB_BOUNDS_HEIGHT + 1]; /* by lb_quantity */
} verify_outcome;

typedef struct verify_description {
    char text[400];
} verify_description;

size_t verify_case_count(void);
verify_case verify_case_at(size_t index, uint64_t seed);

lb_status verify_case_run(const verify_case *tried, const char *backend, verify_outcome *outcome,
                          lb_error *error);

/* The arguments with which `lifebench` repeats the case. */
verify_description verify_case_describe(const verify_case *tried);

#endif
