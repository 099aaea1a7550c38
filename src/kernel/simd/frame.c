/* Life-like rules on a frame. The code is long, so the kernels share this one copy. */
#include "kernel/frame.h"

#include "kernel/gate.h"

/* Ternary logic takes its truth table as a constant, so this jumps to one of 256 copies of the
 * instruction. Sanitizers take minutes to instrument them. */
#if defined(VEC_TERNARY) && !defined(LB_SANITIZED)

#define CASES_1(n)                                    \
    case n:                                           \
        result[0] = VEC_TERNARY(n, a[0], b[0], c[0]); \
        result[1] = VEC_TERNARY(n, a[1], b[1], c[1]); \
        result[2] = VEC_TERNARY(n, a[2], b[2], c[2]); \
        result[3] = VEC_TERNARY(n, a[3], b[3], c[3]); \
        break;
#define CASES_4(n) CASES_1(n) CASES_1((n) + 1) CASES_1((n) + 2) CASES_1((n) + 3)
#define CASES_16(n) CASES_4(n) CASES_4((n) + 4) CASES_4((n) + 8) CASES_4((n) + 12)
#define CASES_64(n) CASES_16(n) CASES_16((n) + 16) CASES_16((n) + 32) CASES_16((n) + 48)

VEC_INLINE void apply(uint8_t table, const vec *a, const vec *b, const vec *c, vec *result) {
    switch (table) { CASES_64(0) CASES_64(64) CASES_64(128) CASES_64(192) }
}

VEC_INLINE void next_four(const lb_circuit *circuit, const counted_cell cells[GATE_CELLS],
                          vec next[GATE_CELLS]) {
    vec self[GATE_CELLS], odd[GATE_CELLS], four[GATE_CELLS], other[GATE_CELLS];
    vec low_pair[GATE_CELLS], one_pair[GATE_CELLS];
    EACH_CELL(i) {
        line_sum ones = add_line(cells[i].a.ones, cells[i].b.ones, cells[i].c.ones);
        line_sum twos = add_line(cells[i].a.twos, cells[i].b.twos, cells[i].c.twos);
        low_pair[i] = ones.twos;
        one_pair[i] = ones.twos ^ twos.ones;
        four[i] = twos.twos;
        odd[i] = ones.ones;
        self[i] = cells[i].self;
    }
    apply(circuit->by_pairs[0], four, odd, self, next);
    apply(circuit->by_pairs[2], four, odd, self, other);
    EACH_CELL(i) next[i] = vec_select(low_pair[i], other[i], next[i]);
    apply(circuit->by_pairs[1], four, odd, self, other);
    EACH_CELL(i) next[i] = vec_select(one_pair[i], other[i], next[i]);
}

#else
#define next_four life_like_four
#endif

void LB_KERNELS(lb_frame_step_life_like)(const lb_circuit *circuit, vec frame[FRAME_VECS]) {
    line_sum above = sum_row(vec_previous_words(frame[FRAME_VECS - 1])), middle = sum_row(frame[0]);
    vec after_last = vec_next_words(frame[0]);
#pragma GCC unroll 1
    for (vec *rows = frame; rows < frame + FRAME_VECS; rows += GATE_CELLS) {
        vec after = rows + GATE_CELLS < frame + FRAME_VECS ? rows[GATE_CELLS] : after_last;
        counted_cell cells[GATE_CELLS];
        EACH_CELL(i) {
            line_sum below = sum_row(i + 1 < GATE_CELLS ? rows[i + 1] : after);
            cells[i] = (counted_cell){above, middle, below, rows[i]};
            above = middle;
            middle = below;
        }
        vec next[GATE_CELLS];
        next_four(circuit, cells, next);
        EACH_CELL(i) rows[i] = next[i];
    }
}
