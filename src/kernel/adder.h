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
    return (line_sum){vec_xor3(a, b, c), vec_majority(a, b, c)};
}

/* Two line sums, in whatever code makes B3/S23 cheapest to finish. */
typedef struct line_pair {
    vec ones, twos, fours;
} line_pair;

VEC_INLINE line_pair life_pair(line_sum a, line_sum b) {
    line_sum upper = add_line(a.twos, b.twos, a.ones & b.ones);
    return (line_pair){a.ones ^ b.ones, upper.ones, upper.twos};
}

/* B3/S23 for the cell `self`, which is in one of the pair's lines: the block holds three live
 * cells, or four with this one. */
VEC_INLINE vec life_finish(line_pair pair, line_sum third, vec self) {
    line_sum upper = add_line(pair.twos, third.twos, pair.ones & third.ones);
    vec ones = pair.ones ^ third.ones, fours = pair.fours ^ upper.twos;
    return vec_select(ones, upper.ones & ~fours, self & fours & ~upper.ones);
}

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

/* Any rule at all, from the block in reading order: a tree of selects over the truth table. */
static inline vec table_next(const lb_circuit *circuit, const vec block[9]) {
    vec south = block[7], corner = block[8];
    const vec of_corner[4] = {{0}, ~corner, corner, ~(vec){0}};
    vec of_both[16], level[16];
#pragma GCC unroll 16
    for (size_t i = 0; i < 16; i++)
        of_both[i] = vec_select(south, of_corner[i / 4], of_corner[i % 4]);
    for (size_t i = 0; i < 16; i++) {
        const uint8_t *leaf = &circuit->leaves[8 * i];
        vec quarter[4];
#pragma GCC unroll 4
        for (size_t j = 0; j < 4; j++)
            quarter[j] = vec_select(block[6], of_both[leaf[2 * j + 1]], of_both[leaf[2 * j]]);
        level[i] = vec_select(block[4], vec_select(block[5], quarter[3], quarter[2]),
                              vec_select(block[5], quarter[1], quarter[0]));
    }
#pragma GCC unroll 4
    for (size_t cell = 4; cell > 0; cell--) {
#pragma GCC unroll 8
        for (size_t i = 0; i < (size_t)1 << (cell - 1); i++)
            level[i] = vec_select(block[cell - 1], level[2 * i + 1], level[2 * i]);
    }
    return level[0];
}

#endif
