#include "pattern/count.h"

#include <string.h>

#include "base/arith.h"
#include "pattern/cells.h"

#define EACH_BYTE(value) (UINT64_C(0x0101010101010101) * (value))

/* Each of these replaces the fields of a word by the number of bits set in them. */
static inline uint64_t count_pairs(uint64_t word) { return word - (word >> 1 & EACH_BYTE(0x55)); }

static inline uint64_t add_pairs(uint64_t pairs) {
    return (pairs & EACH_BYTE(0x33)) + (pairs >> 2 & EACH_BYTE(0x33));
}

static inline uint64_t add_nibbles(uint64_t nibbles) {
    return (nibbles & EACH_BYTE(0x0f)) + (nibbles >> 4 & EACH_BYTE(0x0f));
}

static inline uint64_t count_nibbles(uint64_t word) { return add_pairs(count_pairs(word)); }

static inline uint64_t add_bytes(uint64_t bytes) {
    const uint64_t even = UINT64_C(0x00ff00ff00ff00ff);
    return (bytes & even) + (bytes >> 8 & even);
}

static inline uint64_t total_of_bytes(uint64_t bytes) {
    return add_bytes(bytes) * UINT64_C(0x0001000100010001) >> 48;
}

typedef struct bit_sum {
    uint64_t low, high;
} bit_sum;

static inline bit_sum add_three(uint64_t a, uint64_t b, uint64_t c) {
    return (bit_sum){a ^ b ^ c, (a & b) | ((a ^ b) & c)};
}

/* The count in each byte over eight words. Carry-save adders (Harley and Seal) halve the words that
 * need counting, and the compiler vectorises the loops around this. */
static inline uint64_t count_eight(const uint64_t *words, size_t step) {
    bit_sum a = add_three(words[0], words[step], words[2 * step]);
    bit_sum b = add_three(words[3 * step], words[4 * step], words[5 * step]);
    bit_sum ones = add_three(a.low, b.low, words[6 * step]);
    bit_sum twos = add_three(a.high, b.high, ones.high);
    return add_nibbles(count_nibbles(ones.low) + count_nibbles(words[7 * step])) +
           2 * add_nibbles(count_nibbles(twos.low) + 2 * count_nibbles(twos.high));
}

uint64_t lb_count_cells(const uint64_t *words, size_t count) {
    enum { LANES = 8, BATCH = 8 * LANES };
    uint64_t total = 0;
    for (; count >= BATCH; count -= BATCH, words += BATCH) {
        uint64_t quarters = 0;
        for (size_t i = 0; i < LANES; i++) quarters += add_bytes(count_eight(words + i, LANES));
        total += quarters * UINT64_C(0x0001000100010001) >> 48;
    }
    for (size_t i = 0; i < count; i++)
        total += total_of_bytes(add_nibbles(count_nibbles(words[i])));
    return total;
}

/* Adds each `width`-bit field of a word to its own count. */
static inline void spread(uint64_t fields, int width, uint64_t *counts) {
    for (int i = 0; fields && i < 64 / width; i++)
        counts[i] += fields >> i * width & lb_low_bits(width);
}

static void count_narrow_blocks(const uint64_t *words, size_t row_words, int zoom,
                                uint64_t *counts) {
    for (size_t i = 0; i < row_words; i++) {
        if (zoom == 0) spread(words[i], 1, counts + 64 * i);
        if (zoom == 1) spread(count_pairs(words[i]), 2, counts + 32 * i);
        if (zoom == 2) spread(count_nibbles(words[i]), 4, counts + 16 * i);
    }
}

static void count_byte_columns(const uint64_t *restrict words, size_t row_words, size_t rows,
                               uint64_t *restrict bytes) {
    memset(bytes, 0, row_words * sizeof *bytes);
    for (; rows >= 8; rows -= 8, words += 8 * row_words)
        for (size_t i = 0; i < row_words; i++) bytes[i] += count_eight(words + i, row_words);
    for (; rows; rows--, words += row_words)
        for (size_t i = 0; i < row_words; i++) bytes[i] += add_nibbles(count_nibbles(words[i]));
}

void lb_count_blocks(const uint64_t *words, size_t row_words, size_t rows, int zoom,
                     uint64_t *counts) {
    if (zoom < 3) {
        for (size_t y = 0; y < rows; y++)
            count_narrow_blocks(words + y * row_words, row_words, zoom, counts);
        return;
    }
    uint64_t bytes[LB_BLOCK_WORDS];
    count_byte_columns(words, row_words, rows, bytes);
    for (size_t i = 0; i < row_words; i++) {
        uint64_t quarters = add_bytes(bytes[i]);
        if (zoom == 3) spread(bytes[i], 8, counts + 8 * i);
        if (zoom == 4) spread(quarters, 16, counts + 4 * i);
        if (zoom == 5)
            spread((quarters + (quarters >> 16)) & UINT64_C(0x0000ffff0000ffff), 32,
                   counts + 2 * i);
        if (zoom >= 6) counts[i >> (zoom - 6)] += total_of_bytes(bytes[i]);
    }
}

void lb_shade_counts(const uint64_t *counts, size_t pixels, double cell_density, uint8_t *shades) {
    for (size_t i = 0; i < pixels; i++)
        shades[i] =
            (uint8_t)((counts[i] != 0) * lb_shade_of((double)(int64_t)counts[i] * cell_density));
}
