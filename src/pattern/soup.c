/* A cell is alive if its own 64-bit random fraction is below the density. The fractions of 64 cells
 * are drawn together, a hash for each binary digit, and only as far as it takes to settle them all.
 * docs/rules.md has the exact definition. */
#include "pattern/soup.h"

#include <stdlib.h>
#include <string.h>

#include "base/arith.h"
#include "base/error.h"

#define STEP UINT64_C(0x9e3779b97f4a7c15)
#define DIGIT_STEP UINT64_C(0xd1b54a32d192ed03)

enum { BATCH = 256 };

typedef struct soup {
    int64_t x, y; /* the area's corner when it was made */
    uint64_t key;
    uint64_t threshold; /* the density, in units of 2^-64 */
    bool full;
} soup;

/* A word in which the `tied` cells' digits so far equal the threshold's. */
typedef struct open_word {
    uint64_t tied;
    size_t index;
} open_word;

static uint64_t digits_of(uint64_t row_key, uint64_t column, int place) {
    return lb_mix64(row_key ^ (column * STEP + (uint64_t)place * DIGIT_STEP));
}

/* The batch goes a digit at a time, since a loop for each word would end unpredictably. */
static void fill_batch(uint64_t row_key, uint64_t column, uint64_t threshold, uint64_t *words,
                       size_t count) {
    open_word open[BATCH];
    for (size_t i = 0; i < count; i++) {
        words[i] = 0;
        open[i] = (open_word){UINT64_MAX, i};
    }
    for (int place = 0; threshold && count; place++, threshold <<= 1) {
        uint64_t limit = 0 - (threshold >> 63);
        size_t still_open = 0;
        for (size_t i = 0; i < count; i++) {
            open_word word = open[i];
            uint64_t differing =
                word.tied & (digits_of(row_key, column + word.index, place) ^ limit);
            words[word.index] |= differing & limit;
            word.tied ^= differing;
            open[still_open] = word;
            still_open += word.tied != 0;
        }
        count = still_open;
    }
}

static void fill_words(const soup *source, uint64_t row_key, uint64_t column, uint64_t *words,
                       size_t count) {
    if (source->full) {
        memset(words, 0xff, count * sizeof *words);
    } else if (source->threshold == UINT64_C(1) << 63) {
        for (size_t i = 0; i < count; i++) words[i] = ~digits_of(row_key, column + i, 0);
    } else {
        for (size_t i = 0; i < count; i += BATCH)
            fill_batch(row_key, column + i, source->threshold, words + i,
                       count - i < BATCH ? count - i : BATCH);
    }
}

static void fill_row(const soup *source, int64_t x, int64_t y, uint64_t *words, size_t count) {
    uint64_t row_key = lb_mix64(source->key + (uint64_t)y * STEP);
    uint64_t column = (uint64_t)lb_floor_div(x, 64), beyond;
    int64_t shift = lb_floor_mod(x, 64);
    fill_words(source, row_key, column, words, count);
    if (!shift) return;
    fill_words(source, row_key, column + count, &beyond, 1);
    for (size_t i = 0; i + 1 < count; i++)
        words[i] = words[i] >> shift | words[i + 1] << (64 - shift);
    words[count - 1] = words[count - 1] >> shift | beyond << (64 - shift);
}

static lb_status read_soup(void *context, lb_rect window, uint64_t *words, size_t stride,
                           lb_error *error) {
    (void)error;
    const soup *source = context;
    size_t count = lb_words_for(window.width);
    for (int64_t y = 0; count && y < window.height; y++) {
        uint64_t *row = words + (size_t)y * stride;
        fill_row(source, source->x + window.x, source->y + window.y + y, row, count);
        row[count - 1] &= lb_low_bits((window.width - 1) % 64 + 1);
    }
    return LB_OK;
}

lb_status lb_soup_create(lb_rect area, double density, uint64_t seed, lb_cells *cells,
                         lb_error *error) {
    if (!(density >= 0 && density <= 1))
        return lb_fail(error, LB_ERROR_ARGUMENT, "the density must be from 0 to 1, not %g",
                       density);
    lb_big_rect big = lb_big_rect_from(area);
    if (!lb_big_rect_to_rect(&big, &area))
        return lb_fail(error, LB_ERROR_LIMIT, "the soup lies beyond the coordinate limit of 2^61");
    soup *source = malloc(sizeof *source);
    if (!source) return lb_fail_memory(error);
    *source = (soup){area.x, area.y, lb_mix64(seed + STEP),
                     density < 1 ? (uint64_t)(density * 0x1p64) : 0, density >= 1};
    *cells = (lb_cells){.raster = {area, read_soup, source, free}};
    return LB_OK;
}
