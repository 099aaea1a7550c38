#include "cli/commands/pictures_plan.h"

#include "base/error.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/progress.h"
#include "render/animation.h"
#include "render/numerals.h"
#include "render/series.h"

enum { DEFAULT_FRAME_STEPS = 500, DEFAULT_SAMPLE_STEPS = 20000 };
enum { MAX_FITTED_STILL_SIDE = 4096, MAX_FITTED_ANIMATION_SIDE = 1024 };

static const char SIZE_ADVICE[] = "drop --scale to shrink it to fit, or crop with --viewport";
static const char COUNT_ADVICE[] = "raise --every, or drop it to have one chosen";

/* A power of two is HashLife's fastest step, and makes every frame fall on a sample. */
static lb_big interval_for(const settings *asked, lb_big generations, int max_steps) {
    if (given(asked, OPTION(EVERY))) return asked->every;
    int exponent = 0;
    while (lb_big_compare(lb_big_shift_left(lb_big_from(max_steps), exponent), generations) < 0)
        exponent++;
    return lb_big_power_of_two(exponent);
}

lb_big frame_interval(const settings *asked, lb_big generations) {
    return interval_for(asked, generations, DEFAULT_FRAME_STEPS);
}

lb_big sample_interval(const settings *asked, lb_big generations) {
    return interval_for(asked, generations, DEFAULT_SAMPLE_STEPS);
}

/* The start, and the end of each whole or partial interval. */
static lb_big count_stops(lb_big generations, lb_big interval) {
    lb_big steps = lb_big_from(0);
    for (int bit = lb_big_bit_length(generations); bit >= 0; bit--) {
        if (lb_big_compare(lb_big_shift_right(generations, bit), interval) < 0) continue;
        generations = lb_big_sub(generations, lb_big_shift_left(interval, bit));
        steps = lb_big_add(steps, lb_big_power_of_two(bit));
    }
    return lb_big_add(steps, lb_big_from(1 + lb_big_sign(generations)));
}

static int refuse(const char *path, const lb_error *error, const char *advice) {
    return complain(EXIT_BAD_REQUEST, "%s: %s; %s", path, error->message, advice);
}

bool framing_is_fixed(const settings *asked, const lb_universe *universe) {
    return given(asked, OPTION(VIEWPORT)) || is_finite_grid(read_info(universe).grid);
}

static lb_status frame_extent(const settings *asked, const lb_big_rect *extent, lb_rect grid,
                              int max_fitted_side, framing *frame, lb_error *error) {
    lb_big_rect region =
        given(asked, OPTION(VIEWPORT)) ? asked->viewport : extent_with_margin(extent, grid);
    if (given(asked, OPTION(SCALE))) return framing_at_scale(&region, asked->scale, frame, error);
    *frame = framing_to_fit(&region, max_fitted_side);
    return LB_OK;
}

lb_status frame_still(const settings *asked, lb_universe *universe, framing *frame,
                      lb_error *error) {
    lb_big_rect extent;
    LB_TRY(read_extent(universe, &extent, error));
    return frame_extent(asked, &extent, read_info(universe).grid, MAX_FITTED_STILL_SIDE, frame,
                        error);
}

int plan_still(const settings *asked, lb_universe *universe, const char *path, framing *frame) {
    lb_error error;
    lb_status status = frame_still(asked, universe, frame, &error);
    if (status == LB_ERROR_LIMIT) return refuse(path, &error, SIZE_ADVICE);
    return status == LB_OK ? EXIT_DONE : report(path, &error);
}

typedef struct rehearsal {
    progress_bar bar;
    double done, step; /* shares of the whole run */
} rehearsal;

static int show_rehearsal(void *context, double fraction) {
    rehearsal *run = context;
    return progress_update(&run->bar, run->done + fraction * run->step);
}

static lb_status step_and_extend(lb_universe *universe, lb_big step, rehearsal *run,
                                 lb_big_rect *extent, lb_error *error) {
    lb_big_rect now;
    if (show_rehearsal(run, 0)) return lb_fail(error, LB_CANCELLED, "interrupted");
    LB_TRY(
        lb_universe_advance_text(universe, lb_big_format(step).text, show_rehearsal, run, error));
    LB_TRY(read_extent(universe, &now, error));
    *extent = extent_union(extent, &now);
    run->done += run->step;
    return LB_OK;
}

/* Widens `extent` to hold every frame. Keeping the frames instead would take unbounded memory. */
static int rehearse(const source *from, lb_big generations, lb_big_rect *extent) {
    lb_universe *universe;
    int exit_status = source_start(from, &universe);
    if (exit_status != EXIT_DONE) return exit_status;
    lb_big interval = frame_interval(from->asked, generations);
    rehearsal run = {.bar = progress_start("framing the animation")};
    lb_error error;
    lb_status status = LB_OK;
    for (lb_big left = generations; status == LB_OK && lb_big_sign(left) > 0;) {
        lb_big step = smaller(interval, left);
        run.step = ratio_of(step, generations);
        status = step_and_extend(universe, step, &run, extent, &error);
        left = lb_big_sub(left, step);
    }
    progress_clear(&run.bar);
    lb_universe_destroy(universe);
    return status == LB_OK ? EXIT_DONE : report(NULL, &error);
}

static int frame_animation(const settings *asked, const lb_big_rect *extent, lb_rect grid,
                           lb_big frames, const char *path, framing *frame) {
    lb_error error;
    if (frame_extent(asked, extent, grid, MAX_FITTED_ANIMATION_SIDE, frame, &error) != LB_OK)
        return refuse(path, &error, SIZE_ADVICE);
    if (animation_check(frames, frame, &error) == LB_OK) return EXIT_DONE;
    return refuse(path, &error, "raise --every, lower --scale, or crop with --viewport");
}

int plan_animation(const source *from, lb_universe *universe, lb_big generations, const char *path,
                   framing *frame) {
    const settings *asked = from->asked;
    lb_big frames = count_stops(generations, frame_interval(asked, generations));
    lb_rect grid = read_info(universe).grid;
    lb_big_rect extent;
    lb_error error;
    if (animation_check(frames, NULL, &error) != LB_OK) return refuse(path, &error, COUNT_ADVICE);
    if (read_extent(universe, &extent, &error) != LB_OK) return report(path, &error);

    /* The framing can only grow, so a start that is too large spares the rehearsal. */
    int exit_status = EXIT_DONE;
    if (given(asked, OPTION(SCALE)))
        exit_status = frame_animation(asked, &extent, grid, frames, path, frame);
    if (exit_status == EXIT_DONE && !framing_is_fixed(asked, universe) && lb_big_sign(generations))
        exit_status = rehearse(from, generations, &extent);
    if (exit_status != EXIT_DONE) return exit_status;
    return frame_animation(asked, &extent, grid, frames, path, frame);
}

int plan_series(const settings *asked, lb_big generations, const char *path) {
    lb_error error;
    lb_big samples = count_stops(generations, sample_interval(asked, generations));
    if (series_check(samples, &error) == LB_OK) return EXIT_DONE;
    return refuse(path, &error, COUNT_ADVICE);
}
