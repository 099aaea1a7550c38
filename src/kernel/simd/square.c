/* A row of the square is one 64-bit lane. Lane i of vector j is row i * VECTORS + j, so the rows
 * above and below are the same lane of the adjacent vectors, and lanes move only at the two ends.
 * The edges read nonsense, which travels a cell a generation and so never reaches the middle. */
#include "kernel/square.h"

#include "kernel/adder.h"
#include "kernel/halves.h"

enum { SIDE = 2 * LB_QUARTER_SIDE, MARGIN = LB_SQUARE_GENERATIONS, VECTORS = SIDE / VEC_WORDS };
enum { COLUMN = VECTORS / 2 }; /* the vectors in one quarter above another */

/* A perfect shuffle of a column of half rows rotates the bits of their numbers by one place, so
 * one for each bit of a lane's number takes them from reading order to ours. */
VEC_INLINE void load_column(const lb_quarter *top, const lb_quarter *bottom,
                            halves column[COLUMN]) {
#pragma GCC unroll 16
    for (int i = 0; i < COLUMN / 2; i++) {
        column[i] = (halves)vec_load(top->rows + i * HALVES);
        column[COLUMN / 2 + i] = (halves)vec_load(bottom->rows + i * HALVES);
    }
#pragma GCC unroll 3
    for (int lanes = 1; lanes < VEC_WORDS; lanes *= 2) {
        halves before[COLUMN];
        memcpy(before, column, sizeof before);
#pragma GCC unroll 16
        for (int i = 0; i < COLUMN; i++)
            column[i] = zip(before[i / 2], before[COLUMN / 2 + i / 2], i % 2);
    }
}

VEC_INLINE void load_square(const lb_quarter *const quarters[4], vec rows[VECTORS]) {
    halves west[COLUMN], east[COLUMN];
    load_column(quarters[0], quarters[2], west);
    load_column(quarters[1], quarters[3], east);
#pragma GCC unroll 16
    for (int j = 0; j < VECTORS; j++) rows[j] = join_halves(west[j / 2], east[j / 2], j % 2);
}

VEC_INLINE void store_middle(const vec rows[VECTORS], lb_quarter *middle) {
    halves column[COLUMN];
#pragma GCC unroll 16
    for (int i = 0; i < COLUMN; i++)
        column[i] = low_halves(rows[2 * i] >> MARGIN, rows[2 * i + 1] >> MARGIN);
#pragma GCC unroll 3
    for (int lanes = 1; lanes < VEC_WORDS; lanes *= 2) {
        halves before[COLUMN];
        memcpy(before, column, sizeof before);
#pragma GCC unroll 16
        for (int i = 0; i < COLUMN; i++)
            column[i] = unzip(before[2 * i % COLUMN], before[2 * i % COLUMN + 1], 2 * i / COLUMN);
    }
#pragma GCC unroll 16
    for (int i = 0; i < COLUMN / 2; i++)
        vec_store(middle->rows + i * HALVES, (vec)column[COLUMN / 4 + i]);
}

/* Lane i of the result is lane i + `by`, cyclically. */
VEC_INLINE vec rotate_lanes(vec value, int by) {
    vec rotated = value;
#pragma GCC unroll 8
    for (int i = 0; i < VEC_WORDS; i++) rotated[i] = value[(i + by + VEC_WORDS) % VEC_WORDS];
    return rotated;
}

VEC_INLINE line_sum sum_across(vec row) { return add_line(row << 1, row, row >> 1); }

VEC_INLINE line_sum rotate_sum(line_sum sum, int by) {
    return (line_sum){rotate_lanes(sum.ones, by), rotate_lanes(sum.twos, by)};
}

VEC_INLINE void step_by_counts(lb_circuit_kind kind, const lb_circuit *circuit, vec rows[VECTORS]) {
    line_sum first = sum_across(rows[0]), last = sum_across(rows[VECTORS - 1]);
    line_sum above = rotate_sum(last, -1), upper = first;
#pragma GCC unroll 8
    for (int j = 0; j < VECTORS; j += 2) {
        bool at_end = j + 2 == VECTORS;
        line_sum lower = at_end ? last : sum_across(rows[j + 1]);
        line_sum below = at_end ? rotate_sum(first, 1) : sum_across(rows[j + 2]);
        if (kind == LB_CIRCUIT_LIFE) {
            line_pair pair = life_pair(upper, lower);
            rows[j] = life_finish(pair, above, rows[j]);
            rows[j + 1] = life_finish(pair, below, rows[j + 1]);
        } else {
            rows[j] = life_like_next(circuit, above, upper, lower, rows[j]);
            rows[j + 1] = life_like_next(circuit, upper, lower, below, rows[j + 1]);
        }
        above = lower;
        upper = below;
    }
}

VEC_INLINE void step_by_table(const lb_circuit *circuit, vec rows[VECTORS]) {
    vec above = rotate_lanes(rows[VECTORS - 1], -1), beyond = rotate_lanes(rows[0], 1);
    for (int j = 0; j < VECTORS; j++) {
        vec row = rows[j], below = j + 1 < VECTORS ? rows[j + 1] : beyond;
        const vec block[9] = {above << 1, above,      above >> 1, row << 1,  row,
                              row >> 1,   below << 1, below,      below >> 1};
        rows[j] = table_next(circuit, block);
        above = row;
    }
}

VEC_INLINE void advance(lb_circuit_kind kind, const lb_circuit *const circuits[2],
                        const lb_quarter *const quarters[4], int generations, lb_quarter *middle) {
    vec rows[VECTORS];
    load_square(quarters, rows);
    for (int i = 0; i < generations; i++) {
        if (kind == LB_CIRCUIT_TABLE)
            step_by_table(circuits[i % 2], rows);
        else
            step_by_counts(kind, circuits[i % 2], rows);
    }
    store_middle(rows, middle);
}

#define DEFINE_ADVANCE(name, kind)                                                             \
    static void name(const lb_circuit *const circuits[2], const lb_quarter *const quarters[4], \
                     int generations, lb_quarter *middle) {                                    \
        advance(kind, circuits, quarters, generations, middle);                                \
    }

DEFINE_ADVANCE(advance_life, LB_CIRCUIT_LIFE)
DEFINE_ADVANCE(advance_life_like, LB_CIRCUIT_LIFE_LIKE)
DEFINE_ADVANCE(advance_table, LB_CIRCUIT_TABLE)

const lb_square_kernels LB_KERNELS(lb_square_kernels) = {
    .advance = {[LB_CIRCUIT_LIFE] = advance_life,
                [LB_CIRCUIT_LIFE_LIKE] = advance_life_like,
                [LB_CIRCUIT_TABLE] = advance_table}};
