#include "measure/sampling.h"

#include <math.h>

#include "base/error.h"

/* Keeps rates finite where the clock is coarser than a sample. */
static const double SHORTEST_TIME = 1e-9;

/* Doubles the advance until it lasts long enough to predict a sample. The total is a power of two,
 * so that rows tend to stop at the same generations. */
static lb_status warm_up(bench_stage stage, lb_universe *soup, double sample_seconds,
                         bench_row *row, double *per_generation, lb_error *error) {
    *per_generation = INFINITY;
    for (uint64_t step = 1;; step = row->warm_up) {
        bench_timing timing;
        LB_TRY(stage_advance(stage, soup, step, &timing, error));
        row->warm_up += step;
        /* Judged by the best rate so far, since the first advance also starts the threads. */
        *per_generation = fmin(*per_generation, fmax(timing.seconds, SHORTEST_TIME) / (double)step);
        double share = row->warm_up > 1 ? 0.2 : 2;
        if (*per_generation * (double)step >= share * sample_seconds) return LB_OK;
    }
}

static uint64_t nearest_power_of_two(double value) {
    return UINT64_C(1) << (int)fmin(fmax(round(log2(value)), 0), 48);
}

/* Whole passes over memory, unless a single one would take far too long. A back end that slow is
 * bound by logic at any depth. */
static uint64_t choose_generations(sample_length length, double per_generation, int32_t depth) {
    if (length.generations && (double)length.generations * per_generation <= length.patience)
        return length.generations;
    double affordable = length.seconds / per_generation;
    uint64_t chosen = depth > 0 && 2 * affordable >= depth
                          ? (uint64_t)depth * nearest_power_of_two(affordable / depth)
                          : nearest_power_of_two(affordable);
    return length.generations && chosen > length.generations ? length.generations : chosen;
}

static lb_status note_layout(const lb_universe *soup, bench_row *row, lb_error *error) {
    lb_universe_info info = {.struct_size = sizeof info};
    LB_TRY(lb_universe_describe(soup, &info, error));
    row->tile = (bench_size){info.tile_width, info.tile_height};
    row->depth = info.depth;
    row->threads = info.threads;
    row->pinned = info.pinned;
    return LB_OK;
}

lb_status sample_row(bench_stage stage, lb_universe *soup, sample_length length, bench_row *row,
                     lb_error *error) {
    double per_generation, parts = (double)row->sample_count;
    LB_TRY(warm_up(stage_part(stage, 0, 0), soup, length.seconds, row, &per_generation, error));
    LB_TRY(note_layout(soup, row, error));
    row->generations = choose_generations(length, per_generation, row->depth);
    for (size_t i = 0; i < row->sample_count; i++) {
        bench_timing timing;
        bench_stage part = stage_part(stage, (double)i / parts, (double)(i + 1) / parts);
        LB_TRY(stage_advance(part, soup, row->generations, &timing, error));
        row->sample_seconds[i] = fmax(timing.seconds, SHORTEST_TIME);
        row->halo_wait_seconds += timing.halo_wait_seconds;
        LB_TRY(lb_universe_digest(soup, &row->digests[i], error));
    }
    return note_layout(soup, row, error);
}
