#include "kernel/step.h"

#include "kernel/adder.h"

VEC_INLINE line_sum add_column(const vec *top, size_t stride) {
    return add_line(top[0], top[stride], top[2 * stride]);
}

/* Two cells a turn, so that they share the pair of columns between them. */
VEC_INLINE void step_counting(const lb_circuit *circuit, lb_lane_rows rows, bool is_life) {
    size_t stride = rows.columns + LB_GHOSTS;
    vec *top = rows.first;
    for (size_t row = 0; row < rows.count; row++, top += LB_GHOSTS) {
        line_sum a = add_column(top, stride), b = add_column(top + 1, stride);
#pragma GCC unroll 1
        for (const vec *end = top + rows.columns; top < end; top += 2) {
            line_sum c = add_column(top + 2, stride), d = add_column(top + 3, stride);
            vec left = top[stride + 1], right = top[stride + 2];
            line_pair pair = life_pair(b, c);
            top[1] = is_life ? life_finish(pair, a, left) : life_like_next(circuit, a, b, c, left);
            top[2] =
                is_life ? life_finish(pair, d, right) : life_like_next(circuit, d, b, c, right);
            a = c;
            b = d;
        }
    }
}

static void step_life(const lb_circuit *circuit, lb_lane_rows rows) {
    step_counting(circuit, rows, true);
}

static void step_life_like(const lb_circuit *circuit, lb_lane_rows rows) {
    lb_circuit unaliased = *circuit;
    step_counting(&unaliased, rows, false);
}

static void step_table(const lb_circuit *circuit, lb_lane_rows rows) {
    size_t stride = rows.columns + LB_GHOSTS;
    vec *top = rows.first;
    for (size_t row = 0; row < rows.count; row++, top += LB_GHOSTS) {
        vec north_west = top[0];
        for (const vec *end = top + rows.columns; top < end; top++) {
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
