#include "engine/dense/bits.h"

#include <string.h>

#include "base/arith.h"

/* 1 to 64 bits, with junk above them. */
static inline uint64_t get(const uint64_t *words, uint64_t at, uint64_t count) {
    uint64_t value = words[at / 64] >> at % 64;
    return at % 64 + count > 64 ? value | words[at / 64 + 1] << (64 - at % 64) : value;
}

static inline void put(uint64_t *words, uint64_t at, uint64_t count, uint64_t value) {
    uint64_t mask = UINT64_MAX >> (64 - count) << at % 64;
    words[at / 64] ^= (words[at / 64] ^ value << at % 64) & mask;
}

static uint64_t reverse(uint64_t word) {
    const uint64_t nibbles = UINT64_MAX / 17, pairs = UINT64_MAX / 5, singles = UINT64_MAX / 3;
    word = __builtin_bswap64(word);
    word = (word & nibbles) << 4 | (word >> 4 & nibbles);
    word = (word & pairs) << 2 | (word >> 2 & pairs);
    return (word & singles) << 1 | (word >> 1 & singles);
}

static uint64_t get_turned(const uint64_t *words, int64_t at, int64_t step, uint64_t count) {
    if (step == -1) return reverse(get(words, (uint64_t)at + 1 - count, count)) >> (64 - count);
    uint64_t value = 0;
    for (uint64_t i = 0; i < count; i++, at += step)
        value |= (get(words, (uint64_t)at, 1) & 1) << i;
    return value;
}

static void copy_words(uint64_t *restrict to, const uint64_t *restrict from, uint64_t shift,
                       size_t count) {
    if (shift == 0)
        memcpy(to, from, count * sizeof *to);
    else
        for (size_t i = 0; i < count; i++) to[i] = from[i] >> shift | from[i + 1] << (64 - shift);
}

static inline void copy_row(lb_bits to, lb_bits from, uint64_t width) {
    while (width > 0) {
        uint64_t at = (uint64_t)to.origin, source = (uint64_t)from.origin;
        uint64_t count = width < 64 - at % 64 ? width : 64 - at % 64;
        if (from.across != 1) {
            put(to.words, at, count, get_turned(from.words, from.origin, from.across, count));
        } else if (count == 64 && width >= 256) {
            count = width - width % 64;
            copy_words(to.words + at / 64, from.words + source / 64, source % 64, count / 64);
        } else {
            put(to.words, at, count, get(from.words, source, count));
        }
        to.origin += (int64_t)count;
        from.origin += (int64_t)count * from.across;
        width -= count;
    }
}

void lb_bits_copy(lb_bits to, lb_bits from, int64_t width, int64_t height) {
    for (int64_t y = 0; y < height; y++)
        copy_row(lb_bits_at(to, 0, y), lb_bits_at(from, 0, y), (uint64_t)width);
}
