/* Rules that are only known at run time, on interleaved rows. */
#include "kernel/domino.h"
#include "kernel/step.h"
#include "kernel/truth_table.h"

enum { SQUARE = 4 };

#define EACH_CELL(i) _Pragma("GCC unroll 4") for (size_t i = 0; (i) < SQUARE; (i)++)

#define GATE(table, expression) \
    case table: EACH_CELL(i) result[i] = (expression); break

/* Any function of two inputs, by its truth table over 2a + b, for four cells. The jump always goes
 * the same way, so it costs less than choosing among the table's bits would. */
VEC_INLINE void apply(unsigned table, const vec *a, const vec *b, vec *result) {
    switch (table & 15) {
        GATE(0, (vec){0});
        GATE(1, ~(a[i] | b[i]));
        GATE(2, ~a[i] & b[i]);
        GATE(3, ~a[i]);
        GATE(4, a[i] & ~b[i]);
        GATE(5, ~b[i]);
        GATE(6, a[i] ^ b[i]);
        GATE(7, ~(a[i] & b[i]));
        GATE(8, a[i] & b[i]);
        GATE(9, ~(a[i] ^ b[i]));
        GATE(10, b[i]);
        GATE(11, ~a[i] | b[i]);
        GATE(12, a[i]);
        GATE(13, a[i] | ~b[i]);
        GATE(14, a[i] | b[i]);
        GATE(15, ~(vec){0});
    }
}

/* Adds the product of a function and `factor`. Most rules leave some of these terms empty. */
VEC_INLINE void add_term(unsigned table, const vec *a, const vec *b, const vec *factor, vec *sum) {
    if (!(table & 15)) return;
    vec term[SQUARE];
    apply(table, a, b, term);
    EACH_CELL(i) sum[i] = vec_add_product(sum[i], term[i], factor[i]);
}

/* The 2x2 square b c, which lies between a and d, in reading order. A block holds 0 to 4 pairs of
 * live cells and perhaps an odd one. For each number of pairs, the outcome is a function of that
 * odd bit and the cell, and `terms` has those five as a sum of products over the number's digits.
 */
VEC_INLINE void next_square(const unsigned terms[5], domino a, domino b, domino c, domino d,
                            vec next[SQUARE]) {
    vec self[SQUARE], odd[SQUARE], one[SQUARE], two[SQUARE], three[SQUARE], four[SQUARE];
    EACH_CELL(i) {
        line_sum left = b.sums[i / 2], right = c.sums[i / 2], third = (i % 2 ? d : a).sums[i / 2];
        line_sum low = add_line(left.ones, right.ones, third.ones);
        line_sum high = add_line(left.twos, right.twos, third.twos);
        self[i] = (i % 2 ? c : b).cells[i / 2];
        odd[i] = low.ones;
        one[i] = low.twos ^ high.ones;
        two[i] = vec_add_product(high.twos, low.twos, high.ones);
        three[i] = one[i] & two[i];
        four[i] = high.twos & ~two[i];
    }
    apply(terms[0], odd, self, next);
    add_term(terms[4], odd, self, four, next);
    add_term(terms[3], odd, self, three, next);
    add_term(terms[2], odd, self, two, next);
    add_term(terms[1], odd, self, one, next);
}

static void fill_ghosts(const lb_lane_rows *rows, lb_row_ends ends) {
    size_t columns = rows->columns;
    lane_ends edge = lane_ends_for(ends.closed, ends.wall);
    vec *row = rows->first;
    for (size_t i = 0; i < rows->count + 2; i++, row += columns + LB_GHOSTS) {
        row[0] = from_lane_before(row[columns], edge);
        row[columns + 1] = from_lane_after(row[1], edge);
    }
}

static void step_life_like(const lb_circuit *circuit, const lb_lane_rows *rows, lb_row_ends ends) {
    size_t columns = rows->columns, stride = columns + LB_GHOSTS;
    fill_ghosts(rows, ends);
    if (circuit->code) {
        circuit->code->step_row_pairs[__builtin_ctzll(columns) - 1](rows->first, rows->count / 2);
        return;
    }
    unsigned none = circuit->by_pairs[0], one = circuit->by_pairs[1], two = circuit->by_pairs[2];
    const unsigned terms[5] = {none, none ^ one, none ^ two, none ^ one ^ two ^ one >> 4,
                               none ^ two >> 4};
    vec *top = rows->first;
    for (size_t left = rows->count; left > 0; left -= 2, top += LB_GHOSTS + stride) {
        domino a = upright_domino(top, stride, false), b = upright_domino(top + 1, stride, false);
        for (const vec *end = top + columns; top < end; top += 2) {
            domino c = upright_domino(top + 2, stride, false);
            domino d = upright_domino(top + 3, stride, false);
            vec next[SQUARE];
            next_square(terms, a, b, c, d, next);
            EACH_CELL(i) top[1 + i / 2 * stride + i % 2] = next[i];
            a = c;
            b = d;
        }
    }
}

static void step_table(const lb_circuit *circuit, const lb_lane_rows *rows, lb_row_ends ends) {
    size_t columns = rows->columns, stride = columns + LB_GHOSTS;
    fill_ghosts(rows, ends);
    vec *top = rows->first;
    for (size_t left = rows->count; left > 0; left--, top += LB_GHOSTS) {
        vec north_west = top[0];
        for (const vec *end = top + columns; top < end; top++) {
            const vec *middle = top + stride, *bottom = middle + stride;
            const vec block[9] = {north_west, top[1],    top[2],    middle[0], middle[1],
                                  middle[2],  bottom[0], bottom[1], bottom[2]};
            north_west = top[1];
            top[1] = table_next(circuit, block);
        }
    }
}

const lb_rule_kernels LB_KERNELS(lb_rule_kernels) = {step_life_like, step_table};
