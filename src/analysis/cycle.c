/* Baby steps and giant steps: sample m generations in a row and then every m-th, and two samples
 * will be a whole number of cycles apart. A cycle of length n costs about 2 sqrt(n) digests. */
#include "analysis/cycle.h"

#include <math.h>
#include <string.h>

#include "pattern/digest.h"

typedef struct sample {
    uint64_t hash;
    int64_t age; /* generations since the search began, plus one: 0 marks a free slot */
} sample;

typedef struct samples {
    sample *slots;
    size_t mask;
} samples;

/* Stores a sample, and returns how long ago its hash was last seen, or 0. */
static int64_t record(samples *seen, sample new) {
    size_t at = lb_mix64(new.hash) & seen->mask;
    while (seen->slots[at].age && seen->slots[at].hash != new.hash) at = (at + 1) & seen->mask;
    int64_t gap = seen->slots[at].age ? new.age - seen->slots[at].age : 0;
    seen->slots[at] = new;
    return gap;
}

static bool strobes(const lb_lab *lab) {
    return lab->law.phase_count == 2 && !lb_topology_is_finite(&lab->config.topology);
}

static lb_status take_sample(const lb_run *run, lb_reading *reading) {
    const lb_topology *topology = &run->lab->config.topology;
    if (lb_topology_is_finite(topology)) return lb_run_read(run, LB_SUMMARY_DIGEST, reading);
    LB_TRY(
        lb_run_read(run, LB_SUMMARY_DIGEST | LB_SUMMARY_BOUNDS | LB_SUMMARY_POPULATION, reading));
    uint64_t to_origin = lb_digest_weight(topology->width ? 0 : -reading->bounds.x,
                                          topology->height ? 0 : -reading->bounds.y);
    reading->digest = lb_digest_mul(reading->digest, to_origin) + (strobes(run->lab) && run->odd);
    return LB_OK;
}

static lb_status same_grids(const lb_run *a, const lb_run *b, bool *same) {
    lb_rect grid = lb_topology_grid(&a->lab->config.topology);
    size_t stride = lb_words_for(grid.width);
    int64_t band = lb_min(grid.height, lb_ceil_div(4096, (int64_t)stride));
    LB_SCOPED(lb_free_pointer)
    uint64_t *words = lb_allocate(2 * (size_t)band * stride, sizeof *words);
    if (!words) return LB_ERROR_MEMORY;
    *same = true;
    for (int64_t y = 0; y < grid.height && *same; y += band) {
        lb_rect rows = {grid.x, grid.y + y, grid.width, lb_min(band, grid.height - y)};
        size_t count = (size_t)rows.height * stride;
        LB_TRY(lb_engine_read(a->engine, rows, words, stride, &a->lab->error));
        LB_TRY(lb_engine_read(b->engine, rows, words + count, stride, &a->lab->error));
        *same = memcmp(words, words + count, count * sizeof *words) == 0;
    }
    return LB_OK;
}

/* Compares the cells themselves. */
static lb_status recurs(const lb_run *before, const lb_run *after, lb_point *offset, bool *same) {
    const lb_topology *topology = &before->lab->config.topology;
    *offset = (lb_point){0, 0};
    if (lb_topology_is_finite(topology)) return same_grids(before, after, same);
    LB_SCOPED_SHAPE first = {0};
    LB_SCOPED_SHAPE second = {0};
    LB_TRY(lb_run_cells(before, &first));
    LB_TRY(lb_run_cells(after, &second));
    *same = lb_shape_recurs(&first, &second, offset) && !(topology->width && offset->x) &&
            !(topology->height && offset->y);
    return LB_OK;
}

/* Sets `cycle` if `start` recurs after `period` generations. */
static lb_status try_period(const lb_run *start, int64_t period, lb_cycle *cycle) {
    LB_SCOPED_RUN later = {0};
    lb_point offset;
    bool same;
    LB_TRY(lb_run_fork(&later, start));
    LB_TRY(lb_run_advance(&later, period));
    LB_TRY(recurs(start, &later, &offset, &same));
    if (same) *cycle = (lb_cycle){period, offset};
    return LB_OK;
}

static bool has_outgrown(const lb_run *run, lb_reading first, lb_reading now, int64_t slack) {
    return now.population > run->lab->max_population ||
           now.bounds.width - first.bounds.width > slack ||
           now.bounds.height - first.bounds.height > slack;
}

lb_status lb_find_cycle(lb_run *run, int64_t span, int64_t slack, lb_cycle *cycle) {
    /* A multiple of the commonest periods, so that the end of a transient is soon noticed. */
    const int64_t stride = 6 * lb_ceil_div((int64_t)sqrt((double)span), 6), first = run->generation;
    const int64_t last_baby = lb_min(stride - 1, span);
    size_t slot_count = (size_t)1 << (64 - __builtin_clzll(3 * (uint64_t)stride + 16));
    LB_SCOPED(lb_free_pointer) sample *slots = lb_allocate(slot_count, sizeof *slots);
    if (!slots) return LB_ERROR_MEMORY;
    samples seen = {slots, slot_count - 1};
    LB_SCOPED_RUN start = {0};
    LB_TRY(lb_run_fork(&start, run));

    *cycle = (lb_cycle){0};
    lb_reading at_start = {0}, now;
    for (int64_t age = 0;; age = run->generation - first) {
        LB_TRY(take_sample(run, &now));
        if (age == 0) at_start = now;
        /* If the start is in the cycle, the first repeat is of a baby step, one period back. */
        int64_t gap = record(&seen, (sample){now.digest, age + 1});
        if (gap > 0) return age - gap <= last_baby ? try_period(&start, gap, cycle) : LB_OK;
        if (age >= span || has_outgrown(run, at_start, now, slack)) return LB_OK;
        LB_TRY(lb_run_advance(run, age < last_baby ? 1 : lb_min(stride, span - age)));
    }
}

lb_status lb_enter_cycle(lb_run *run, int64_t period, int64_t latest) {
    LB_SCOPED_RUN ahead = {0};
    LB_SCOPED_RUN probe = {0};
    LB_SCOPED_RUN probe_ahead = {0};
    lb_point offset;
    bool same;
    LB_TRY(lb_run_fork(&ahead, run));
    LB_TRY(lb_run_advance(&ahead, period));
    LB_TRY(recurs(run, &ahead, &offset, &same));
    if (same) return LB_OK;
    while (run->generation + 1 < latest) {
        int64_t half = (latest - run->generation) / 2;
        LB_TRY(lb_run_fork(&probe, run));
        LB_TRY(lb_run_fork(&probe_ahead, &ahead));
        LB_TRY(lb_run_advance(&probe, half));
        LB_TRY(lb_run_advance(&probe_ahead, half));
        LB_TRY(recurs(&probe, &probe_ahead, &offset, &same));
        if (same) {
            latest = probe.generation;
        } else {
            lb_run_swap(run, &probe);
            lb_run_swap(&ahead, &probe_ahead);
        }
    }
    return lb_run_advance(run, 1);
}

lb_status lb_seek_standard_phase(lb_run *run, int64_t period) {
    if (period == 1) return LB_OK;
    uint64_t least = UINT64_MAX;
    int64_t its_age = 0;
    for (int64_t age = 0; age < period; age++) {
        lb_reading now;
        LB_TRY(take_sample(run, &now));
        if (now.digest < least) {
            least = now.digest;
            its_age = age;
        }
        LB_TRY(lb_run_advance(run, 1));
    }
    return lb_run_advance(run, its_age);
}
