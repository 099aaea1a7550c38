#include "viewer/world.h"

#include <stdlib.h>

#include "base/arith.h"
#include "base/error.h"
#include "render/numerals.h"
#include "render/reading.h"

bool world_is_at_goal(const world *shown) {
    return shown->has_goal && lb_big_compare(shown->elapsed, shown->run_length) >= 0;
}

/* An engine refuses a job that it could never finish; here the user can stop it at any time. */
static lb_status advance_within_limit(world *shown, lb_big generations, lb_progress progress,
                                      lb_error *error) {
    if (lb_big_sign(shown->max_slice)) generations = smaller(generations, shown->max_slice);
    lb_status status = lb_universe_advance_text(shown->universe, lb_big_format(generations).text,
                                                progress.report, progress.context, error);
    int bits = lb_big_bit_length(generations);
    if (status != LB_ERROR_LIMIT || bits <= 1) return status;
    shown->max_slice = lb_big_shift_right(generations, (int)lb_min(bits - 1, 4));
    return LB_CANCELLED;
}

lb_status world_advance(world *shown, lb_big generations, lb_progress progress, lb_big *done,
                        lb_error *error) {
    lb_big before, after;
    *done = lb_big_from(0);
    if (shown->has_goal)
        generations = smaller(generations, lb_big_sub(shown->run_length, shown->elapsed));
    LB_TRY(read_quantity(shown->universe, LB_GENERATION, &before, error));
    lb_status status = advance_within_limit(shown, generations, progress, error);
    LB_TRY(read_quantity(shown->universe, LB_GENERATION, &after, error));
    *done = lb_big_sub(after, before);
    shown->elapsed = lb_big_add(shown->elapsed, *done);
    if (status == LB_CANCELLED) status = LB_OK;
    shown->failure = status == LB_OK ? (lb_error){0} : *error;
    return status;
}

static bool lies_along(int64_t at, int64_t start, int64_t length) {
    return length == 0 || (at >= start && at < start + length);
}

static lb_status draw_line(world *shown, const order *to, lb_error *error) {
    const order from = shown->pen;
    const uint8_t state = shown->pen_draws;
    lb_rect grid = read_info(shown->universe).grid;
    int64_t dx = to->x - from.x, dy = to->y - from.y;
    int64_t steps = lb_max(1, lb_max(llabs(dx), llabs(dy)));
    shown->pen = *to;
    for (int64_t i = 1; i <= steps; i++) {
        lb_rect cell = {from.x + lb_floor_div(2 * dx * i + steps, 2 * steps),
                        from.y + lb_floor_div(2 * dy * i + steps, 2 * steps), 1, 1};
        if (lies_along(cell.x, grid.x, grid.width) && lies_along(cell.y, grid.y, grid.height))
            LB_TRY(lb_universe_write(shown->universe, cell, &state, 1, error));
    }
    return LB_OK;
}

static lb_status start_stroke(world *shown, const order *at, lb_error *error) {
    uint8_t alive;
    shown->pen = *at;
    LB_TRY(lb_universe_read(shown->universe, (lb_rect){at->x, at->y, 1, 1}, &alive, 1, error));
    shown->pen_draws = at->kind == ORDER_PEN_DOWN && !alive;
    return draw_line(shown, at, error);
}

static lb_status use_pen(world *shown, const order *at, lb_error *error) {
    return (at->kind == ORDER_PEN_MOVE ? draw_line : start_stroke)(shown, at, error);
}

static lb_status add_to_sketch(sketch *drawn, const order *at, lb_error *error) {
    if (drawn->count == drawn->capacity) {
        size_t capacity = 2 * drawn->capacity + 64;
        order *orders = realloc(drawn->orders, capacity * sizeof *orders);
        if (!orders) return lb_fail_memory(error);
        drawn->orders = orders;
        drawn->capacity = capacity;
    }
    drawn->orders[drawn->count++] = *at;
    return LB_OK;
}

static lb_status draw(world *shown, const order *at, lb_error *error) {
    if (lb_big_sign(shown->elapsed) == 0) LB_TRY(add_to_sketch(&shown->drawn, at, error));
    return use_pen(shown, at, error);
}

/* The old universe goes only once the new one exists, so a failure loses nothing. */
static lb_status restart(world *shown, order_kind kind, notice *said, lb_error *error) {
    sketch drawn = shown->drawn;
    if (kind != ORDER_RESET) drawn.count = 0;
    drawn.on_blank = kind == ORDER_CLEAR || (drawn.on_blank && drawn.count > 0);
    lb_universe *fresh;
    LB_TRY(shown->host.restart(shown->host.context, drawn.on_blank ? ORDER_CLEAR : kind, &fresh,
                               said, error));
    lb_universe_destroy(shown->universe);
    *shown = (world){.universe = fresh,
                     .host = shown->host,
                     .has_goal = shown->has_goal,
                     .run_length = shown->run_length,
                     .drawn = drawn};
    for (size_t i = 0; i < drawn.count; i++) LB_TRY(use_pen(shown, &drawn.orders[i], error));
    return LB_OK;
}

lb_status world_obey(world *shown, const order *given, lb_progress progress, notice *said,
                     lb_error *error) {
    lb_big done;
    switch (given->kind) {
    case ORDER_STEP: return world_advance(shown, lb_big_from(1), progress, &done, error);
    case ORDER_SAVE: return shown->host.save(shown->host.context, shown->universe, said, error);
    case ORDER_RESET:
    case ORDER_NEW_SOUP:
    case ORDER_CLEAR: return restart(shown, given->kind, said, error);
    default: return draw(shown, given, error);
    }
}

void world_release(world *shown) {
    lb_universe_destroy(shown->universe);
    free(shown->drawn.orders);
}
