/* Summaries of a few noisy samples. Each needs at least one. */
#ifndef MEASURE_STATISTICS_H
#define MEASURE_STATISTICS_H

#include <stddef.h>

/* Sorts `values`. */
double median_of(double *values, size_t count);

/* The median absolute deviation as a share of the median, scaled to estimate a standard deviation.
 * Unlike that, it ignores the odd sample that another process interrupted. Overwrites `values`. */
double spread_of(double *values, size_t count);

#endif
