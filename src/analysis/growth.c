#include "analysis/growth.h"

#include "analysis/ash.h"

enum {
    SERIES_WORK = 1 << 30, /* cells times generations */
    SHORTEST_SERIES = 1 << 12,
    LONGEST_SERIES = 1 << 20,
    LONGEST_DEBRIS_PERIOD = 64
};

/* After k periods the population is start + k * gain + k (k - 1) / 2 * acceleration. */
typedef struct trend {
    int64_t period, start, gain, acceleration;
    int order;
    bool steady; /* the gain is the same from every generation */
} trend;

/* The `order`-th difference of the series at its start, between terms `lag` apart. */
static int64_t difference(const int64_t *series, int64_t lag, int order) {
    if (order == 0) return *series;
    return difference(series + lag, lag, order - 1) - difference(series, lag, order - 1);
}

static bool vanishes(const int64_t *series, int64_t length, int64_t lag, int order) {
    for (int64_t t = 0; t + order * lag < length; t++)
        if (difference(series + t, lag, order) != 0) return false;
    return true;
}

static trend fit_trend(const int64_t *series, int64_t length) {
    for (int order = 1; order <= 2; order++) {
        for (int64_t lag = 1; (order + 2) * lag <= length; lag++) {
            if (!vanishes(series, length, lag, order + 1)) continue;
            if (difference(series, lag, order) <= 0) return (trend){0};
            trend fit = {.period = lag,
                         .start = *series,
                         .gain = difference(series, lag, 1),
                         .acceleration = difference(series, lag, 2),
                         .order = order,
                         .steady = true};
            for (int64_t t = 0; t < 2 * lag; t++)
                fit.steady &= difference(series + t, lag, 1) == fit.gain;
            return fit;
        }
    }
    return (trend){0};
}

static lb_status find_trend(lb_lab *lab, const lb_shape *shape, int64_t span, trend *found) {
    int64_t affordable = SERIES_WORK / (int64_t)shape->count;
    int64_t length = lb_min(span, lb_clamp(affordable, SHORTEST_SERIES, LONGEST_SERIES));
    LB_SCOPED(lb_free_pointer) int64_t *series = calloc((size_t)length, sizeof *series);
    if (!series) return LB_ERROR_MEMORY;
    LB_SCOPED_RUN run = {0};
    LB_TRY(lb_run_shape(&run, lab, lb_sparse_create, shape));
    for (int64_t t = 0; t < length; t++) {
        lb_reading now;
        LB_TRY(lb_run_read(&run, LB_SUMMARY_POPULATION, &now));
        if (now.population > lab->max_population) length = t;
        series[t] = now.population;
        LB_TRY(lb_run_advance(&run, 1));
    }
    *found = fit_trend(series, length);
    return LB_OK;
}

/* Leaps ahead, twice as far each time. `held` is the last leap that the trend survived. */
static lb_status test_trend(lb_lab *lab, const lb_shape *shape, trend fit, int64_t horizon,
                            int64_t *held, bool *holds) {
    LB_SCOPED_RUN run = {0};
    LB_TRY(lb_run_shape(&run, lab, lb_adaptive_create, shape));
    lb_reading now = {0};
    for (int64_t k = 8; *held < horizon && now.population <= lab->max_population; k *= 2) {
        LB_TRY(lb_run_advance(&run, k * fit.period - run.generation));
        LB_TRY(lb_run_read(&run, LB_SUMMARY_POPULATION, &now));
        *holds = now.population == fit.start + k * fit.gain + k * (k - 1) / 2 * fit.acceleration;
        if (!*holds) return LB_OK;
        *held = run.generation;
    }
    return LB_OK;
}

/* Whether `part` is somewhere in `later`, no further than `reach`. `offset` is tried first. */
static bool reappears(const lb_shape *part, const lb_shape *later, int64_t reach,
                      lb_point *offset) {
    if (lb_shape_includes(later, part, *offset)) return true;
    lb_point anchor = part->items[0];
    size_t at = lb_shape_seek(later, (lb_point){INT64_MIN, anchor.y - reach});
    for (; at < later->count && later->items[at].y <= anchor.y + reach; at++) {
        lb_point moved = lb_point_sub(later->items[at], anchor);
        if (llabs(moved.x) > reach || !lb_shape_includes(later, part, moved)) continue;
        *offset = moved;
        return true;
    }
    return false;
}

static int largest_source_first(const void *left, const void *right) {
    const lb_part *a = left, *b = right;
    if (!a->cycle.period != !b->cycle.period) return a->cycle.period ? 1 : -1;
    if (a->shape.count != b->shape.count) return a->shape.count > b->shape.count ? -1 : 1;
    return lb_point_precedes(a->shape.items[0], b->shape.items[0]) ? -1 : 1;
}

/* The offset of a cycle is kept only if all the sources share it. */
static bool sources_recur(const lb_ash *ash, const lb_shape *later, lb_cycle *cycle) {
    lb_point offset = {0, 0};
    for (size_t i = 0; i < ash->count && !ash->items[i].cycle.period; i++) {
        if (!reappears(&ash->items[i].shape, later, cycle->period, &offset)) return false;
        if (i == 0) cycle->offset = offset;
        if (!lb_point_equals(cycle->offset, offset)) cycle->offset = (lb_point){0, 0};
    }
    return true;
}

/* The population's period is not the machine's: mirror images halve it, and debris multiplies it.
 * The sources are what does not repeat alone, and the true period brings them all back. Where they
 * never come back, as when they stretch, `cycle` is left alone. */
static lb_status find_source_cycle(lb_lab *lab, const lb_shape *shape, int64_t lag,
                                   lb_cycle *cycle) {
    LB_SCOPED_ASH ash = {0};
    LB_TRY(lb_ash_sift(lab, shape, LONGEST_DEBRIS_PERIOD, &ash));
    qsort(ash.items, ash.count, sizeof *ash.items, largest_source_first);
    if (ash.items[0].cycle.period) return LB_OK;
    int64_t debris = 1;
    for (size_t i = 0; i < ash.count; i++)
        if (ash.items[i].cycle.period)
            debris = lb_common_period(debris, lb_gcd(ash.items[i].cycle.period, lag));

    LB_SCOPED_RUN run = {0};
    LB_SCOPED_SHAPE later = {0};
    LB_TRY(lb_run_shape(&run, lab, lb_sparse_create, shape));
    for (int64_t period = 1; period <= 8 * lag; period++) {
        if (24 * lag % period || period % lab->law.phase_count) continue;
        LB_TRY(lb_run_advance(&run, period - run.generation));
        LB_TRY(lb_run_cells(&run, &later));
        lb_cycle trial = {period, {0, 0}};
        if (!sources_recur(&ash, &later, &trial)) continue;
        /* A stage that is idle now may be slower than the rest. The population would show it, and
         * so would its output. */
        if (lb_common_period(period, debris) % lag &&
            !lb_shape_includes(&later, shape, trial.offset))
            continue;
        *cycle = trial;
        break;
    }
    return LB_OK;
}

lb_status lb_find_growth(lb_lab *lab, const lb_shape *shape, int64_t span, lb_analysis_info *info,
                         int64_t *lasts_until) {
    trend fit;
    LB_TRY(find_trend(lab, shape, span, &fit));
    if (fit.order == 0) return LB_OK;
    int64_t held = 0;
    bool holds = false;
    LB_TRY(test_trend(lab, shape, fit, lb_max(lab->budget - info->generation, 2 * span), &held,
                      &holds));
    *lasts_until = lb_max(*lasts_until, info->generation + held);
    if (!holds) return LB_OK;

    lb_cycle cycle = {fit.period, {0, 0}};
    LB_TRY(find_source_cycle(lab, shape, fit.period, &cycle));
    info->kind = LB_KIND_GROWS;
    info->growth_order = fit.order;
    info->period = cycle.period;
    info->dx = cycle.offset.x;
    info->dy = cycle.offset.y;
    if (fit.steady && fit.gain * cycle.period % fit.period == 0)
        info->growth = fit.gain * cycle.period / fit.period;
    return LB_OK;
}
