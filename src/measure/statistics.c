#include "measure/statistics.h"

#include <math.h>
#include <stdlib.h>

static int by_value(const void *a, const void *b) {
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

double median_of(double *values, size_t count) {
    qsort(values, count, sizeof *values, by_value);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

double spread_of(double *values, size_t count) {
    const double to_standard_deviation = 1.4826;
    double median = median_of(values, count);
    for (size_t i = 0; i < count; i++) values[i] = fabs(values[i] / median - 1);
    return to_standard_deviation * median_of(values, count);
}
