/* Which cells a picture shows, and how large. */
#ifndef RENDER_FRAMING_H
#define RENDER_FRAMING_H

#include "render/reading.h"

/* GIF stores a side in 16 bits. A picture of the most pixels takes seconds and tens of megabytes.
 */
enum { MAX_PICTURE_SIDE = 65535, MAX_PICTURE_PIXELS = 500 * 1000 * 1000 };

typedef struct framing {
    shade_area area;
    int scale; /* pixels along a shade's side; 1 if the area is zoomed out */
} framing;

static inline int framing_width(const framing *frame) { return frame->area.columns * frame->scale; }
static inline int framing_height(const framing *frame) { return frame->area.rows * frame->scale; }

/* The smallest rectangle around both. One with a side of 0 counts as absent. */
lb_big_rect extent_union(const lb_big_rect *a, const lb_big_rect *b);

/* With some empty space added along each axis that `grid` leaves unbounded. */
lb_big_rect extent_with_margin(const lb_big_rect *extent, lb_rect grid);

/* All of `region` at exactly `scale` pixels a cell, or LB_ERROR_LIMIT. */
lb_status framing_at_scale(const lb_big_rect *region, int scale, framing *frame, lb_error *error);

/* All of `region` in at most `max_side` pixels a side: a small one is magnified to a comfortable
 * size, and a large one shrunk by a power of two. */
framing framing_to_fit(const lb_big_rect *region, int max_side);

#endif
