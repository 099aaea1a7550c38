#include "render/palette.h"

#include <math.h>

#include "base/arith.h"

/* The first stop stands well clear of the background, so that a lone glider shows at any zoom. */
static const colour RAMP[] = {0x2a3f7c, 0x2672ae, 0x2ba9bd, 0x55d8bd, COLOUR_LIVE};

colour colour_of_shade(uint8_t shade) {
    if (shade == SHADE_DEAD) return COLOUR_DEAD;
    if (shade == SHADE_LIVE) return COLOUR_LIVE;
    /* Life settles at a density near 3%: the square root spends the ramp where the detail is. */
    double density = (shade - 1.0) / (SHADE_LIVE - 1.0);
    const uint32_t end = 256 * (LB_COUNT(RAMP) - 1);
    uint32_t position = (uint32_t)(sqrt(density) * end);
    return blend(RAMP[position / 256], RAMP[position / 256 + 1], position % 256);
}
