/* One generation of 64 by 64 cells, a word a row. The edges read nonsense, which travels inwards a
 * cell a generation.
 *
 * The rows are interleaved: word i of vector j is row i * FRAME_VECS + j. The rows above and below
 * a vector are then simply the vectors beside it, and words move only at the two ends. With AVX-512
 * a frame is eight registers, which it does not leave between generations. */
#ifndef LB_KERNEL_FRAME_H
#define LB_KERNEL_FRAME_H

#include "kernel/adder.h"
#include "kernel/shuffle.h"

enum { FRAME_VECS = 64 / VEC_WORDS };

VEC_INLINE line_sum sum_row(vec row) { return add_line(row << 1, row, row >> 1); }

VEC_INLINE void frame_step_life(vec frame[FRAME_VECS]) {
    line_sum first = sum_row(frame[0]), last = sum_row(frame[FRAME_VECS - 1]);
    line_sum above = {vec_previous_words(last.ones), vec_previous_words(last.twos)}, upper = first;
#pragma GCC unroll 8
    for (size_t i = 0; i < FRAME_VECS; i += 2) {
        bool at_end = i + 2 == FRAME_VECS;
        line_sum lower = at_end ? last : sum_row(frame[i + 1]);
        line_sum below = at_end ? (line_sum){vec_next_words(first.ones), vec_next_words(first.twos)}
                                : sum_row(frame[i + 2]);
        line_pair pair = life_pair(upper, lower);
        frame[i] = life_finish(pair, above, frame[i]);
        frame[i + 1] = life_finish(pair, below, frame[i + 1]);
        above = lower;
        upper = below;
    }
}

void LB_KERNELS(lb_frame_step_life_like)(const lb_circuit *circuit, vec frame[FRAME_VECS]);

/* For a rule that only counts. */
VEC_INLINE void frame_step_by_counts(lb_circuit_kind kind, const lb_circuit *circuit,
                                     vec frame[FRAME_VECS]) {
    if (kind == LB_CIRCUIT_LIFE)
        frame_step_life(frame);
    else
        LB_KERNELS(lb_frame_step_life_like)(circuit, frame);
}

#endif
