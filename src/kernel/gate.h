/* Any life-like rule, four cells at a time, by jumping to the gates that the rule needs. This is
 * faster than life_like_next, and longer: call it from one place, in a loop. */
#ifndef LB_KERNEL_GATE_H
#define LB_KERNEL_GATE_H

#include "kernel/adder.h"

enum { GATE_CELLS = 4 };

#define EACH_CELL(i) _Pragma("GCC unroll 4") for (size_t i = 0; (i) < GATE_CELLS; (i)++)

#define GATE_CASE(table, expression) \
    case table: EACH_CELL(i) result[i] = (expression); break

/* Any function of two inputs, by its truth table over 2a + b, for four cells. The jump always goes
 * the same way, so it costs less than choosing among the table's bits would. */
VEC_INLINE void apply_gate(unsigned table, const vec *a, const vec *b, vec *result) {
    switch (table & 15) {
        GATE_CASE(0, (vec){0});
        GATE_CASE(1, ~(a[i] | b[i]));
        GATE_CASE(2, ~a[i] & b[i]);
        GATE_CASE(3, ~a[i]);
        GATE_CASE(4, a[i] & ~b[i]);
        GATE_CASE(5, ~b[i]);
        GATE_CASE(6, a[i] ^ b[i]);
        GATE_CASE(7, ~(a[i] & b[i]));
        GATE_CASE(8, a[i] & b[i]);
        GATE_CASE(9, ~(a[i] ^ b[i]));
        GATE_CASE(10, b[i]);
        GATE_CASE(11, ~a[i] | b[i]);
        GATE_CASE(12, a[i]);
        GATE_CASE(13, a[i] | ~b[i]);
        GATE_CASE(14, a[i] | b[i]);
        GATE_CASE(15, ~(vec){0});
    }
}

/* Adds the product of a function and `factor`. Most rules leave some of these terms empty. */
VEC_INLINE void add_term(unsigned table, const vec *a, const vec *b, const vec *factor, vec *sum) {
    if (!(table & 15)) return;
    vec term[GATE_CELLS];
    apply_gate(table, a, b, term);
    EACH_CELL(i) sum[i] = vec_add_product(sum[i], term[i], factor[i]);
}

/* A cell, and the sums of its block's three lines in any order. */
typedef struct counted_cell {
    line_sum a, b, c;
    vec self;
} counted_cell;

VEC_INLINE void life_like_four(const lb_circuit *circuit, const counted_cell cells[GATE_CELLS],
                               vec next[GATE_CELLS]) {
    vec self[GATE_CELLS], odd[GATE_CELLS], pairs[5][GATE_CELLS];
    EACH_CELL(i) {
        line_sum low = add_line(cells[i].a.ones, cells[i].b.ones, cells[i].c.ones);
        line_sum high = add_line(cells[i].a.twos, cells[i].b.twos, cells[i].c.twos);
        self[i] = cells[i].self;
        odd[i] = low.ones;
        pairs[1][i] = low.twos ^ high.ones;
        pairs[2][i] = vec_add_product(high.twos, low.twos, high.ones);
        pairs[3][i] = pairs[1][i] & pairs[2][i];
        pairs[4][i] = high.twos & ~pairs[2][i];
    }
    apply_gate(circuit->terms[0], odd, self, next);
#pragma GCC unroll 4
    for (size_t n = 4; n > 0; n--) add_term(circuit->terms[n], odd, self, pairs[n], next);
}

#endif
