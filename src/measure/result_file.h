/* A saved benchmark result, read back. */
#ifndef MEASURE_RESULT_FILE_H
#define MEASURE_RESULT_FILE_H

#include <jansson.h>

#include "measure/plan.h"

typedef struct saved_row {
    const char *backend;
    bench_size size; /* this and `threads` as they were asked for */
    int64_t threads;
    bool verified;
    size_t sample_count; /* these three are 0 unless it is verified */
    double rate, spread;
} saved_row;

typedef struct saved_result {
    json_t *json; /* owns the rows' strings */
    saved_row *rows;
    size_t row_count;
} saved_result;

/* Rates come from the raw samples. A stated rate that disagrees with them is an error, since one of
 * the two has been edited. Whatever the status, `saved` is for saved_result_release. */
lb_status saved_result_load(const char *path, saved_result *saved, lb_error *error);

void saved_result_release(saved_result *saved);

#endif
