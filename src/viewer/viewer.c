#include "viewer/viewer.h"

#include <stdarg.h>
#include <string.h>

#include "base/clock.h"
#include "base/error.h"
#include "render/framing.h"

enum { MAX_FITTED_SCALE = 48 };

static const double NOTICE_SECONDS = 2, NOTICE_SECONDS_A_LETTER = 0.05, SPEED_SECONDS = 0.5;

void viewer_say(viewer *view, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(view->said.text, sizeof view->said.text, format, arguments);
    va_end(arguments);
    view->said_until =
        lb_seconds() + NOTICE_SECONDS + NOTICE_SECONDS_A_LETTER * (double)strlen(view->said.text);
    view->needs_drawing = true;
}

/* The world stands still under the pen, or a stroke would die before it was complete. */
static wishes current_wishes(const viewer *view) {
    return (wishes){.area = camera_area(&view->eye),
                    .wants_extent = view->fit_pending || view->following,
                    .running = !view->paused && view->pointer != POINTER_DRAWING,
                    .stride = viewer_stride(view),
                    .delay_ms = view->delay_ms};
}

static void pass_on_wishes(viewer *view) {
    const wishes wanted = current_wishes(view);
    simulation_wish(view->sim, &wanted);
    if (!wanted.running) view->speed = (speedometer){0};
}

void viewer_order(viewer *view, order given) {
    pass_on_wishes(view); /* a pause must take hold before the order that follows it */
    if (!simulation_order(view->sim, given)) viewer_say(view, "Still busy: try again");
}

/* Clear of the status line, unless that would halve the picture. */
static void frame_above(viewer *view, const lb_big_rect *region, int max_scale, int covered_rows) {
    camera clear = view->eye;
    clear.height -= covered_rows;
    camera_magnify_for(&clear, region, max_scale);
    camera_magnify_for(&view->eye, region, clear.scale);
    camera_centre(&view->eye, region, covered_rows);
}

static void frame_region(viewer *view, const lb_big_rect *region, int max_scale) {
    frame_above(view, region, max_scale, view->status_hidden ? 0 : view->screen.covered_rows);
}

void viewer_fit(viewer *view) {
    const lb_big_rect grid = lb_big_rect_from(view->eye.grid);
    if (is_finite_grid(view->eye.grid))
        frame_region(view, &grid, MAX_FITTED_SCALE);
    else
        view->fit_pending = true;
}

lb_status viewer_first_region(const viewer *view, lb_big_rect *region, lb_error *error) {
    lb_big_rect extent;
    LB_TRY(read_extent(view->shown.universe, &extent, error));
    *region = view->options.focus
                  ? *view->options.focus
                  : extent_with_margin(&extent, read_info(view->shown.universe).grid);
    return LB_OK;
}

lb_status viewer_aim(viewer *view, const viewer_screen *screen, lb_error *error) {
    lb_big_rect region;
    LB_TRY(viewer_first_region(view, &region, error));
    view->screen = *screen;
    view->eye = (camera){.grid = read_info(view->shown.universe).grid, .scale = 1};
    camera_resize(&view->eye, screen->width, screen->height);
    bool needs_room_to_grow = !view->options.focus && !is_finite_grid(view->eye.grid);
    if (view->options.scale == 0) {
        frame_above(view, &region, needs_room_to_grow ? screen->plane_scale : MAX_FITTED_SCALE,
                    screen->may_cover_cells ? 0 : screen->covered_rows);
    } else {
        view->eye.scale = view->options.scale;
        camera_centre(&view->eye, &region, screen->covered_rows);
    }
    return LB_OK;
}

lb_status viewer_start(viewer *view, const viewer_screen *screen, lb_error *error) {
    LB_TRY(viewer_aim(view, screen, error));
    view->paused = view->options.paused;
    view->delay_ms = view->options.delay_ms;
    const wishes first = current_wishes(view);
    return simulation_start(&view->shown, &first, screen->alarm, &view->sim, error);
}

static void measure_speed(speedometer *speed, lb_big generation) {
    double now = lb_seconds(), made = lb_big_to_double(lb_big_sub(generation, speed->generation));
    if (speed->since == 0 || made < 0)
        *speed = (speedometer){now, generation, speed->per_second};
    else if (now - speed->since >= SPEED_SECONDS)
        *speed = (speedometer){now, generation, made / (now - speed->since)};
}

/* Following leaves room around the pattern, so that the camera moves only now and then. */
static void track_extent(viewer *view) {
    enum { MARGINS_WHEN_FOLLOWING = 6 };
    const lb_big_rect *extent = &view->seen.extent;
    lb_big_rect region = extent_with_margin(extent, view->eye.grid);
    bool empty = lb_big_sign(view->seen.counts.population) == 0;
    if (view->fit_pending) {
        frame_region(view, &region, empty ? view->screen.plane_scale : MAX_FITTED_SCALE);
    } else if (view->following && !empty && !camera_shows(&view->eye, extent)) {
        for (int i = 1; i < MARGINS_WHEN_FOLLOWING; i++)
            region = extent_with_margin(&region, view->eye.grid);
        frame_region(view, &region, view->eye.scale);
    }
    view->fit_pending = false;
}

static void take_in_news(viewer *view) {
    lb_big generation_before = view->seen.counts.generation;
    const news fresh = simulation_collect(view->sim, &view->seen);
    if (fresh.said.text[0]) viewer_say(view, "%s", fresh.said.text);
    view->paused |= fresh.halted;
    view->done |= fresh.finished;
    bool may_be_elsewhere = fresh.has_new_soup || (fresh.was_reset && view->following);
    view->fit_pending |= may_be_elsewhere && !is_finite_grid(view->eye.grid);
    if (!fresh.has_glimpse) return;
    view->needs_drawing = true;
    if (view->seen.has_extent) track_extent(view);
    if (lb_big_compare(view->seen.counts.generation, generation_before) == 0) return;
    view->frames++;
    measure_speed(&view->speed, view->seen.counts.generation);
}

bool viewer_update(viewer *view) {
    take_in_news(view);
    pass_on_wishes(view);
    view->done |= view->options.interrupted();
    if (view->said.text[0] && lb_seconds() > view->said_until) viewer_say(view, "%s", "");
    bool redraw = view->needs_drawing && view->seen.shades;
    if (redraw) view->needs_drawing = false;
    return redraw;
}

void viewer_stop(viewer *view) {
    simulation_stop(view->sim);
    view->sim = NULL;
    glimpse_release(&view->seen);
}
