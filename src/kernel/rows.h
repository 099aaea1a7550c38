/* Vectors whose words are consecutive rows of cells. */
#ifndef LB_KERNEL_ROWS_H
#define LB_KERNEL_ROWS_H

#include "kernel/shuffle.h"

#define UNROLL _Pragma("GCC unroll 8")

#define ROW_AFTER(row, by) ((row) + (by))
#define ROW_ZIPPED(row, half) \
    (((row) + (half)*VEC_WORDS) / 2 + ((row) + (half)*VEC_WORDS) % 2 * VEC_WORDS)

/* The row above each of `rows`, and the row below. */
VEC_INLINE vec rows_above(vec previous, vec rows) {
    return VEC_SHUFFLE(previous, rows, ROW_AFTER, VEC_WORDS - 1);
}

VEC_INLINE vec rows_below(vec rows, vec next) { return VEC_SHUFFLE(rows, next, ROW_AFTER, 1); }

/* Transposes a square of words, whose vectors lie `from_step` and `to_step` apart. */
VEC_INLINE void rows_transpose(const vec *from, size_t from_step, vec *to, size_t to_step) {
    vec square[VEC_WORDS], zipped[VEC_WORDS];
    UNROLL
    for (size_t i = 0; i < VEC_WORDS; i++) square[i] = from[i * from_step];
    UNROLL
    for (int round = 0; round < __builtin_ctz(VEC_WORDS); round++) {
        UNROLL
        for (size_t i = 0; i < VEC_WORDS; i++) {
            vec a = square[i / 2], b = square[(i + VEC_WORDS) / 2];
            zipped[i] = i % 2 ? VEC_SHUFFLE(a, b, ROW_ZIPPED, 1) : VEC_SHUFFLE(a, b, ROW_ZIPPED, 0);
        }
        UNROLL
        for (size_t i = 0; i < VEC_WORDS; i++) square[i] = zipped[i];
    }
    UNROLL
    for (size_t i = 0; i < VEC_WORDS; i++) to[i * to_step] = square[i];
}

/* Bit i is set if row i has a live cell. */
VEC_INLINE uint64_t rows_occupied(vec rows) {
#if VEC_WORDS == 8
    return _mm512_test_epi64_mask((__m512i)rows, (__m512i)rows);
#elif VEC_WORDS == 4
    return (unsigned)_mm256_movemask_pd((__m256d)(rows == 0)) ^ 15;
#else
    uint64_t occupied = 0;
    UNROLL
    for (size_t i = 0; i < VEC_WORDS; i++) occupied |= (uint64_t)(rows[i] != 0) << i;
    return occupied;
#endif
}

#endif
