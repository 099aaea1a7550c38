#include "render/scanlines.h"

#include <stdlib.h>
#include <string.h>

#include "base/arith.h"
#include "base/error.h"

enum { BAND_BYTES = 1 << 20 };

typedef struct scanner {
    const framing *frame;
    scanline_fn take;
    void *context;
    uint8_t *shades, *pixels;
} scanner;

static bool is_exact(const framing *frame) { return frame->area.zoom == 0; }

int scanline_depth(const framing *frame) { return is_exact(frame) ? 1 : 8; }

colour scanline_colour(const framing *frame, int index) {
    return colour_of_shade(is_exact(frame) && index ? SHADE_LIVE : (uint8_t)index);
}

/* Pixel row `line` of a row of shades. */
static void fill_line(const framing *frame, const uint8_t *shades, int line, uint8_t *pixels) {
    size_t columns = (size_t)frame->area.columns, scale = (size_t)frame->scale;
    size_t solid = scale - (scale >= MIN_SCALE_WITH_GAPS);
    if (!is_exact(frame)) {
        memcpy(pixels, shades, columns);
    } else if (scale == 1) {
        for (size_t x = 0; x < columns; x++) pixels[x] = shades[x] != SHADE_DEAD;
    } else {
        memset(pixels, 0, columns * scale);
        for (size_t x = 0; x < columns && (size_t)line < solid; x++)
            if (shades[x] != SHADE_DEAD) memset(pixels + x * scale, 1, solid);
    }
}

static lb_status draw_band(const scanner *scan, lb_universe *universe, int top, int rows,
                           lb_error *error) {
    shade_area band = scan->frame->area;
    band.y = lb_big_add(band.y, lb_big_shift_left(lb_big_from(top), band.zoom));
    band.rows = rows;
    LB_TRY(read_shades(universe, &band, scan->shades, error));
    for (size_t row = 0; row < (size_t)rows; row++) {
        for (int line = 0; line < scan->frame->scale; line++) {
            fill_line(scan->frame, scan->shades + row * (size_t)band.columns, line, scan->pixels);
            LB_TRY(scan->take(scan->context, scan->pixels, error));
        }
    }
    return LB_OK;
}

lb_status scanlines_draw(lb_universe *universe, const framing *frame, scanline_fn take,
                         void *context, lb_progress progress, lb_error *error) {
    int rows = frame->area.rows;
    int band_rows = (int)lb_clamp(BAND_BYTES / frame->area.columns / frame->scale, 1, rows);
    scanner scan = {.frame = frame,
                    .take = take,
                    .context = context,
                    .shades = malloc((size_t)band_rows * (size_t)frame->area.columns),
                    .pixels = malloc((size_t)framing_width(frame))};
    lb_status status = scan.shades && scan.pixels ? LB_OK : lb_fail_memory(error);
    for (int top = 0; status == LB_OK && top < rows; top += band_rows) {
        if (lb_progress_cancels(progress, (double)top / rows))
            status = lb_fail(error, LB_CANCELLED, "cancelled");
        else
            status = draw_band(&scan, universe, top, (int)lb_min(band_rows, rows - top), error);
    }
    free(scan.shades);
    free(scan.pixels);
    return status;
}
