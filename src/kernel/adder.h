/* The bitsliced adder: each bit of a vector is one cell, and logic gates do the counting.
 *
 * A 3x3 block is three lines of three cells, rows or columns as the kernel likes. A line's sum
 * serves three blocks, and the pair of two adjacent sums serves two. */
#ifndef LB_KERNEL_ADDER_H
#define LB_KERNEL_ADDER_H

#include "kernel/circuit.h"
#include "kernel/vec.h"

/* 0 to 3 live cells, in binary. */
typedef struct line_sum {
    vec ones, twos;
} line_sum;

VEC_INLINE line_sum add_line(vec a, vec b, vec c) {
    vec ones = vec_xor3(a, b, c);
#ifdef VEC_TERNARY
    /* Ternary logic overwrites an operand. Taking `ones` in place of `a` saves a copy. */
    return (line_sum){ones, VEC_TERNARY(0xd4, b, c, ones)};
#else
    return (line_sum){ones, vec_majority(a, b, c)};
#endif
}

/* B3/S23 takes two steps. life_pair codes two line sums in whatever way is cheapest to finish.
 * life_finish adds the third, for the cell `self`, which is in one of the pair's lines: it lives if
 * the block holds three live cells, or four with this one.
 *
 * Each family of gates has its own circuit. They come from a random walk over equivalent circuits,
 * so not every signal has a meaning; the tests try every input. LIFE_GATES counts
 * a line sum as kernel/domino.h makes them, half a pair and a finish. */
#if defined(VEC_TERNARY)

#define LIFE_GATES 7.5 /* 2 + 3/2 + 4 */

typedef struct line_pair {
    vec a_ones, b_ones, p, q, many;
} line_pair;

VEC_INLINE line_pair life_pair(line_sum a, line_sum b) {
    vec p = VEC_TERNARY(0xd4, b.twos, a.twos, a.ones);
    return (line_pair){a.ones, b.ones, p, VEC_TERNARY(0x17, p, b.ones, a.ones),
                       vec_majority(a.twos, b.twos, a.ones)};
}

VEC_INLINE vec life_finish(line_pair pair, line_sum third, vec self) {
    vec odd = vec_xor3(third.ones, pair.a_ones, pair.b_ones);
    vec carry = VEC_TERNARY(0xb2, pair.p, pair.q, odd);
    vec three_or_four = VEC_TERNARY(0x16, carry, pair.many, third.twos);
    return VEC_TERNARY(0xe0, three_or_four, odd, self);
}

#elif defined(VEC_HAS_SELECT) && defined(VEC_HAS_XOR3)

#define LIFE_GATES 10.5 /* 2.5 + 4/2 + 6, with EOR3 and BCAX, which is a ^ (b & ~c) */

typedef struct line_pair {
    vec odd, p, q;
} line_pair;

VEC_INLINE line_pair life_pair(line_sum a, line_sum b) {
    vec odd = a.ones ^ b.ones, carried = a.twos ^ (a.ones & ~odd);
    vec p = vec_select(carried, b.twos, a.twos);
    return (line_pair){odd, p, vec_xor3(b.twos, carried, p)};
}

VEC_INLINE vec life_finish(line_pair pair, line_sum third, vec self) {
    vec twos = vec_xor3(third.twos, pair.p, pair.q);
    vec either = vec_select(pair.odd ^ (pair.q & ~twos), self, third.ones);
    return vec_select(vec_select(third.ones, either, pair.odd), twos & ~pair.p, either);
}

#elif defined(VEC_HAS_SELECT)

#define LIFE_GATES 11.0 /* 2.5 + 7/2 + 5 */

typedef struct line_pair {
    vec odd, p, q, r, s;
} line_pair;

VEC_INLINE line_pair life_pair(line_sum a, line_sum b) {
    vec odd = a.ones ^ b.ones;
    vec carried = vec_select(b.ones, vec_select(a.twos, odd, a.ones), a.twos);
    vec p = vec_select(carried, b.twos, a.twos), q = b.twos ^ carried;
    return (line_pair){odd, p, q, p | ~q, odd & ~p};
}

VEC_INLINE vec life_finish(line_pair pair, line_sum third, vec self) {
    vec twos = vec_select(third.twos, pair.r, pair.q);
    vec otherwise = vec_select(vec_select(pair.odd, self, third.ones), twos, self);
    return vec_select(vec_select(third.ones, pair.p, twos), pair.s, otherwise);
}

#else

#define LIFE_GATES 16.0 /* 4 + 4/2 + 10 */

typedef struct line_pair {
    vec b_ones, ones_differ, twos_differ, p, both_twos;
} line_pair;

VEC_INLINE line_pair life_pair(line_sum a, line_sum b) {
    vec twos_differ = a.twos ^ b.twos;
    return (line_pair){b.ones, a.ones ^ b.ones, twos_differ, twos_differ ^ b.ones, a.twos & b.twos};
}

VEC_INLINE vec life_finish(line_pair pair, line_sum third, vec self) {
    vec ones_mixed = pair.ones_differ | (third.ones ^ pair.b_ones);
    vec in_range = (ones_mixed | pair.p) ^ pair.both_twos;
    vec odd_or_alive = (third.ones ^ pair.ones_differ) | self;
    return in_range & odd_or_alive & ~(ones_mixed ^ pair.twos_differ ^ third.twos);
}

#endif

/* Any life-like rule, for the cell `self` in the middle of these lines. */
VEC_INLINE vec life_like_next(const lb_circuit *circuit, line_sum a, line_sum b, line_sum c,
                              vec self) {
    line_sum low = add_line(a.ones, b.ones, c.ones), high = add_line(a.twos, b.twos, c.twos);
    vec by_pairs[5]; /* the outcome if the block holds 2i or 2i + 1 live cells */
#pragma GCC unroll 5
    for (size_t i = 0; i < 5; i++) {
        const uint64_t *dead = &circuit->outcome[0][2 * i], *alive = &circuit->outcome[1][2 * i];
        vec even = vec_splat(dead[0]), odd = vec_splat(alive[1]);
        if (i > 0) even = vec_select(self, vec_splat(alive[0]), even);
        if (i < 4) odd = vec_select(self, odd, vec_splat(dead[1]));
        by_pairs[i] = vec_select(low.ones, odd, even);
    }
    vec one_pair = low.twos ^ high.ones;
    vec few = vec_select(one_pair, by_pairs[1], vec_select(low.twos, by_pairs[2], by_pairs[0]));
    vec many = vec_select(one_pair, by_pairs[3], vec_select(low.twos, by_pairs[4], by_pairs[2]));
    return vec_select(high.twos, many, few);
}

#endif
