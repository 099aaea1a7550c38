#include "kernel/step.h"

#include "kernel/adder.h"
#include "kernel/shuffle.h"

/* Only with 32 registers does unrolling a whole row save more than it spills. */
enum { TURNS_UNROLLED = VEC_WORDS == 8 ? LB_MAX_COLUMNS / 2 : 1 };

/* Left to themselves, compilers load a vector again for each use, or carry rows on the stack. */
VEC_INLINE vec load_once(const vec *from) { return *(const volatile vec *)from; }

/* Two adjacent cells, and for each the sum of the line of three that it is the middle of. */
typedef struct domino {
    vec cells[2];
    line_sum sums[2];
} domino;

VEC_INLINE domino domino_of(vec before, vec first, vec second, vec after) {
    domino result = {.cells = {first, second}};
    add_two_lines(before, first, second, after, result.sums);
    return result;
}

/* The next generation of cell `i` of two adjacent dominoes, b and c, into `of_b` and `of_c`. A
 * `circuit` of NULL means B3/S23. */
VEC_INLINE void finish(const lb_circuit *circuit, const domino *a, const domino *b, const domino *c,
                       const domino *d, int i, vec *of_b, vec *of_c) {
    if (circuit) {
        *of_b = life_like_next(circuit, a->sums[i], b->sums[i], c->sums[i], b->cells[i]);
        *of_c = life_like_next(circuit, d->sums[i], b->sums[i], c->sums[i], c->cells[i]);
        return;
    }
    line_pair pair = life_pair(b->sums[i], c->sums[i]);
    *of_b = life_finish(pair, a->sums[i], b->cells[i]);
    *of_c = life_finish(pair, d->sums[i], c->cells[i]);
}

/* ---- Wide rows: upright dominoes, two rows at a time from left to right ---- */

VEC_INLINE domino upright(const vec *top, size_t stride) {
    return domino_of(load_once(top), load_once(top + stride), load_once(top + 2 * stride),
                     load_once(top + 3 * stride));
}

VEC_INLINE domino moved(domino from, lane_ends ends, bool before) {
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        line_sum *sum = &from.sums[i];
        sum->ones = before ? from_lane_before(sum->ones, ends) : from_lane_after(sum->ones, ends);
        sum->twos = before ? from_lane_before(sum->twos, ends) : from_lane_after(sum->twos, ends);
    }
    return from;
}

VEC_INLINE void finish_columns(const lb_circuit *circuit, domino a, domino b, domino c, domino d,
                               vec *top, size_t stride) {
    finish(circuit, &a, &b, &c, &d, 0, top, top + 1);
    finish(circuit, &a, &b, &c, &d, 1, top + stride, top + stride + 1);
}

VEC_INLINE void step_wide(const lb_circuit *circuit, vec *top, size_t count, size_t columns,
                          lane_ends ends) {
    size_t stride = columns + LB_GHOSTS;
#pragma GCC unroll 1
    for (const vec *end = top + count * stride; top < end; top += 2 * stride) {
        const domino first = upright(top, stride), last = upright(top + columns - 1, stride);
        domino a = moved(last, ends, true), b = first;
#pragma GCC unroll TURNS_UNROLLED
        for (size_t x = 0; x + 2 < columns; x += 2) {
            domino c = upright(top + x + 1, stride), d = upright(top + x + 2, stride);
            finish_columns(circuit, a, b, c, d, top + x, stride);
            a = c;
            b = d;
        }
        finish_columns(circuit, a, b, last, moved(first, ends, false), top + columns - 2, stride);
    }
}

/* ---- Rows of two columns: each is one flat domino, and the sums are carried downwards ---- */

VEC_INLINE domino flat(const vec *row, lane_ends ends) {
    vec left = load_once(row), right = load_once(row + 1);
    return domino_of(from_lane_before(right, ends), left, right, from_lane_after(left, ends));
}

VEC_INLINE void step_narrow(const lb_circuit *circuit, vec *top, size_t count, lane_ends ends) {
    const size_t stride = 2 + LB_GHOSTS;
    domino a = flat(top, ends), b = flat(top + stride, ends);
#pragma GCC unroll 4
    for (size_t row = 0; row < count; row += 2, top += 2 * stride) {
        domino c = flat(top + 2 * stride, ends), d = flat(top + 3 * stride, ends);
        finish(circuit, &a, &b, &c, &d, 0, top, top + stride);
        finish(circuit, &a, &b, &c, &d, 1, top + 1, top + stride + 1);
        a = c;
        b = d;
    }
}

/* With the row length known, the compiler unrolls a row, and carries sums without moving them. */
static void step_life(const lb_circuit *circuit, const lb_lane_rows *rows, lb_row_ends row_ends) {
    (void)circuit;
    vec *top = (vec *)rows->first + 1;
    lane_ends ends = lane_ends_for(row_ends.closed, row_ends.wall);
    switch (rows->columns) {
    case 2: step_narrow(NULL, top, rows->count, ends); break;
    case 4: step_wide(NULL, top, rows->count, 4, ends); break;
    case 8: step_wide(NULL, top, rows->count, 8, ends); break;
    case 16: step_wide(NULL, top, rows->count, 16, ends); break;
    case 32: step_wide(NULL, top, rows->count, 32, ends); break;
    default: step_wide(NULL, top, rows->count, 64, ends);
    }
}

static void step_life_like(const lb_circuit *circuit, const lb_lane_rows *rows, lb_row_ends ends) {
    lb_circuit unaliased = *circuit;
    step_wide(&unaliased, (vec *)rows->first + 1, rows->count, rows->columns,
              lane_ends_for(ends.closed, ends.wall));
}

static void step_table(const lb_circuit *circuit, const lb_lane_rows *rows, lb_row_ends ends) {
    size_t columns = rows->columns, stride = columns + LB_GHOSTS;
    LB_KERNELS(lb_lane_kernels)
        .fill_ghosts((lb_lane_rows){rows->first, columns, rows->count + 2}, ends);
    vec *top = rows->first;
    for (size_t row = 0; row < rows->count; row++, top += LB_GHOSTS) {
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

const lb_step_kernels LB_KERNELS(lb_step_kernels) = {{
    [LB_CIRCUIT_LIFE] = step_life,
    [LB_CIRCUIT_LIFE_LIKE] = step_life_like,
    [LB_CIRCUIT_TABLE] = step_table,
}};
