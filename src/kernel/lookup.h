/* Any rule by table look-up, for rows whose cells are consecutive bits. Several times faster than a
 * tree of 511 selects, even counting one cell a byte. lookup_next gives the next state of `row`;
 * the cell at each end of a lane is undefined. */
#ifndef LB_KERNEL_LOOKUP_H
#define LB_KERNEL_LOOKUP_H

#include "kernel/lookup_table.h"
#include "kernel/vec.h"

#if VEC_WORDS >= 4 || (VEC_WORDS == 2 && defined(__aarch64__))

typedef uint8_t vec_bytes __attribute__((vector_size(sizeof(vec))));

/* pick_of_64 indexes a table by the low six bits of each byte. pick_of_16 takes indices below 16,
 * and a table that is repeated to fill the vector. */
#if VEC_WORDS == 2

VEC_INLINE vec_bytes pick_of_16(vec_bytes table, vec_bytes index) {
    return (vec_bytes)vqtbl1q_u8((uint8x16_t)table, (uint8x16_t)index);
}

VEC_INLINE vec_bytes pick_of_64(const uint8_t *table, vec_bytes index) {
    return (vec_bytes)vqtbl4q_u8(vld1q_u8_x4(table), (uint8x16_t)(index & 63));
}

#else

#if VEC_WORDS == 8
#define X86(name) _mm512_##name
#define X86_REPEAT _mm512_broadcast_i32x4
typedef __m512i x86_bytes;
#else
#define X86(name) _mm256_##name
#define X86_REPEAT _mm256_broadcastsi128_si256
typedef __m256i x86_bytes;
#endif

VEC_INLINE vec_bytes pick_of_16(vec_bytes table, vec_bytes index) {
    return (vec_bytes)X86(shuffle_epi8)((x86_bytes)table, (x86_bytes)index);
}

VEC_INLINE vec_bytes pick_of_64(const uint8_t *table, vec_bytes index) {
#ifdef __AVX512VBMI__
    return (vec_bytes)_mm512_permutexvar_epi8((__m512i)index, _mm512_loadu_si512(table));
#else
    /* A negative index picks 0, so each quarter corrects those before it where it applies. */
    vec_bytes picked = {0}, previous = {0};
#pragma GCC unroll 4
    for (uint8_t first = 0; first < 64; first += 16) {
        vec_bytes quarter = (vec_bytes)X86_REPEAT(_mm_loadu_si128((const void *)(table + first)));
        picked ^= pick_of_16(quarter ^ previous, (index & 63) - first);
        previous = quarter;
    }
    return picked;
#endif
}

#endif

VEC_INLINE vec shift_by(vec rows, int left) { return left > 0 ? rows << left : rows >> -left; }

VEC_INLINE vec lookup_next(const lb_lookup_table *table, vec above, vec row, vec below) {
    const vec low_three = vec_splat(UINT64_C(0x0707070707070707));
    const vec_bytes single_bits = (vec_bytes)vec_splat(UINT64_C(0x8040201008040201));
    vec_bytes next = {0};
#pragma GCC unroll 8
    for (int bit = 0; bit < 8; bit++) {
        vec index = vec_select(low_three, shift_by(above, 1 - bit), shift_by(row, 4 - bit));
        vec_bytes which =
            pick_of_16(single_bits, (vec_bytes)(shift_by(below, 1 - bit) & low_three));
        vec_bytes outcomes = pick_of_64(table->bytes, (vec_bytes)index);
        next |= (vec_bytes)((outcomes & which) == which) & (uint8_t)(1 << bit);
    }
    return (vec)next;
}

#else

/* Without a byte shuffle, one cell at a time; but only near live ones, so the rule must lack B0. */
VEC_INLINE vec lookup_next(const lb_lookup_table *table, vec above, vec row, vec below) {
    vec near = above | row | below, next = {0};
    near |= near >> 1 | near >> 2; /* the blocks, by their leftmost column */
    for (int lane = 0; lane < VEC_WORDS; lane++) {
        uint64_t top = above[lane], middle = row[lane], bottom = below[lane], cells = 0;
        for (uint64_t left = near[lane]; left; left &= left - 1) {
            int x = __builtin_ctzll(left);
            uint64_t outcomes = table->bytes[(top >> x & 7) + 8 * (middle >> x & 7)];
            cells |= left & -left & -(outcomes >> (bottom >> x & 7) & 1);
        }
        next[lane] = cells << 1;
    }
    return next;
}

#endif

#endif
