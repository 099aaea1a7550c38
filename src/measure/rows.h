/* From a plan's lists to the rows of its report. */
#ifndef MEASURE_ROWS_H
#define MEASURE_ROWS_H

#include "measure/report.h"

/* Checks the lists, fills in their defaults, drops repeats, and gives the report one row, with room
 * for its samples, for each combination. The report's plan and machine must be set. */
lb_status list_rows(bench_report *result, lb_error *error);

/* The row for this size, back end and thread count, all as they were asked for, or NULL. */
const bench_row *find_row(const bench_report *result, bench_size size, const char *backend,
                          int32_t threads);

/* The index after the last row that shares the size of row `first`. */
size_t end_of_size(const bench_report *result, size_t first);

#endif
