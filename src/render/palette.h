/* The colours of every picture and viewer. */
#ifndef RENDER_PALETTE_H
#define RENDER_PALETTE_H

#include <stdint.h>

typedef uint32_t colour; /* 0xRRGGBB */

enum { SHADE_DEAD = 0, SHADE_LIVE = 255, SHADE_COUNT = 256 };

enum {
    COLOUR_DEAD = 0x0f1626,
    COLOUR_LIVE = 0x9df5cf,
    COLOUR_GRID_LINE = 0x1b2539,
    COLOUR_BEYOND_GRID = 0x06090f,
    COLOUR_PANEL = 0x222e47,
    COLOUR_TEXT = 0xe8eef7,
    COLOUR_FAINT_TEXT = 0x93a3bf,
    COLOUR_ACCENT = 0xffc562
};

/* From this many pixels a cell, a gap of one pixel on its right and below sets each cell apart. */
enum { MIN_SCALE_WITH_GAPS = 8 };

static inline uint8_t red_of(colour c) { return (uint8_t)(c >> 16); }
static inline uint8_t green_of(colour c) { return (uint8_t)(c >> 8); }
static inline uint8_t blue_of(colour c) { return (uint8_t)c; }

/* `share` of 256 parts of `to`, and the rest of `from`. */
static inline colour blend(colour from, colour to, uint32_t share) {
    uint32_t red_blue = (from & 0xff00ff) * (256 - share) + (to & 0xff00ff) * share;
    uint32_t green = (from & 0x00ff00) * (256 - share) + (to & 0x00ff00) * share;
    return (red_blue >> 8 & 0xff00ff) | (green >> 8 & 0x00ff00);
}

/* The colour of a pixel that lb_universe_shade gave this shade. */
colour colour_of_shade(uint8_t shade);

#endif
