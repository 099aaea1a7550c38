#include "render/framing.h"

#include "base/arith.h"
#include "base/error.h"
#include "render/numerals.h"

enum { COMFORTABLE_SIDE = 800, MAX_MAGNIFICATION = 64, MIN_MARGIN = 2, MARGIN_SHARE = 32 };

/* Shades compress badly, and a thin stream of gliders is lost in a large picture. */
enum { MAX_SHADED_SIDE = 2048 };

static bool is_absent(const lb_big_rect *rect) {
    return lb_big_sign(rect->width) == 0 || lb_big_sign(rect->height) == 0;
}

static lb_big longer_side(const lb_big_rect *rect) { return larger(rect->width, rect->height); }

static void extend_span(lb_big *start, lb_big *length, lb_big other_start, lb_big other_length) {
    lb_big end = larger(lb_big_add(*start, *length), lb_big_add(other_start, other_length));
    *start = smaller(*start, other_start);
    *length = lb_big_sub(end, *start);
}

lb_big_rect extent_union(const lb_big_rect *a, const lb_big_rect *b) {
    if (is_absent(b)) return *a;
    if (is_absent(a)) return *b;
    lb_big_rect both = *a;
    extend_span(&both.x, &both.width, b->x, b->width);
    extend_span(&both.y, &both.height, b->y, b->height);
    return both;
}

static void pad_span(lb_big *start, lb_big *length, lb_big margin) {
    *start = lb_big_sub(*start, margin);
    *length = lb_big_add(*length, lb_big_shift_left(margin, 1));
}

lb_big_rect extent_with_margin(const lb_big_rect *extent, lb_rect grid) {
    lb_big_rect padded = *extent;
    lb_big margin =
        lb_big_add(lb_big_divide(longer_side(extent), MARGIN_SHARE, NULL), lb_big_from(MIN_MARGIN));
    if (grid.width == 0) pad_span(&padded.x, &padded.width, margin);
    if (grid.height == 0) pad_span(&padded.y, &padded.height, margin);
    return padded;
}

lb_status framing_at_scale(const lb_big_rect *region, int scale, framing *frame, lb_error *error) {
    lb_big big_width = lb_big_mul(region->width, lb_big_from(scale));
    lb_big big_height = lb_big_mul(region->height, lb_big_from(scale));
    int64_t width = lb_big_clamp(big_width, 0, INT32_MAX);
    int64_t height = lb_big_clamp(big_height, 0, INT32_MAX);
    if (lb_max(width, height) > MAX_PICTURE_SIDE || width * height > MAX_PICTURE_PIXELS)
        return lb_fail(error, LB_ERROR_LIMIT,
                       "a picture of %s by %s pixels is past the limit of %d a side and %d million "
                       "in all",
                       numeral_of(big_width).text, numeral_of(big_height).text, MAX_PICTURE_SIDE,
                       MAX_PICTURE_PIXELS / 1000000);
    *frame = (framing){.area = {.x = region->x,
                                .y = region->y,
                                .columns = (int)(width / scale),
                                .rows = (int)(height / scale)},
                       .scale = scale};
    return LB_OK;
}

static int shades_along(lb_big cells, int zoom) {
    lb_big last = lb_big_shift_right(lb_big_sub(cells, lb_big_from(1)), zoom);
    return (int)lb_big_clamp(last, 0, MAX_PICTURE_SIDE) + 1;
}

framing framing_to_fit(const lb_big_rect *region, int max_side) {
    lb_big side = longer_side(region);
    int zoom = 0;
    if (shades_along(side, 0) > max_side)
        while (shades_along(side, zoom) > lb_min(max_side, MAX_SHADED_SIDE)) zoom++;
    int64_t scale = lb_min(COMFORTABLE_SIDE, max_side) / shades_along(side, zoom);
    return (framing){.area = {.x = region->x,
                              .y = region->y,
                              .zoom = zoom,
                              .columns = shades_along(region->width, zoom),
                              .rows = shades_along(region->height, zoom)},
                     .scale = zoom > 0 ? 1 : (int)lb_clamp(scale, 1, MAX_MAGNIFICATION)};
}
