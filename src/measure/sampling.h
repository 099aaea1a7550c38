/* Timing one row. */
#ifndef MEASURE_SAMPLING_H
#define MEASURE_SAMPLING_H

#include "measure/report.h"
#include "measure/stage.h"

typedef struct sample_length {
    double seconds;       /* what to aim for */
    uint64_t generations; /* if not 0, used unless they would take over `patience` seconds */
    double patience;
    size_t fewest_samples; /* how many to take if each runs well over `seconds` */
} sample_length;

/* Warms a soup up, then fills the row's samples, whose arrays the caller provides. */
lb_status sample_row(bench_stage stage, lb_universe *soup, sample_length length, bench_row *row,
                     lb_error *error);

#endif
