/* The square is stepped as a frame, whose nonsense at the edges never reaches the middle. */
#include "kernel/square.h"

#include "kernel/frame.h"
#include "kernel/half_lanes.h"
#include "kernel/lookup.h"

enum { MARGIN = LB_SQUARE_GENERATIONS };
enum { COLUMN = FRAME_VECS / 2 }; /* the vectors in one quarter above another */

/* Whether a word loaded from a quarter has its two rows the other way round. */
enum { SWAPPED = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ };

VEC_INLINE vec zip(vec a, vec b, int part) {
    return part ? HALF_LANES_ZIP(a, b, VEC_WORDS) : HALF_LANES_ZIP(a, b, 0);
}

VEC_INLINE vec unzip(vec a, vec b, int part) {
    return part ? HALF_LANES_UNZIP(a, b, 1) : HALF_LANES_UNZIP(a, b, 0);
}

/* A perfect shuffle of a column of half rows rotates the bits of their numbers by one place, so one
 * for each bit of a lane's number takes them from reading order to the frame's. */
VEC_INLINE void reorder(vec column[COLUMN], bool backwards) {
#pragma GCC unroll 3
    for (int lanes = 1; lanes < VEC_WORDS; lanes *= 2) {
        vec before[COLUMN];
        memcpy(before, column, sizeof before);
#pragma GCC unroll 16
        for (int i = 0; i < COLUMN; i++)
            column[i] = backwards ? unzip(before[2 * i % COLUMN], before[2 * i % COLUMN + 1],
                                          2 * i / COLUMN)
                                  : zip(before[i / 2], before[COLUMN / 2 + i / 2], i % 2);
    }
}

VEC_INLINE void load_column(const lb_quarter *top, const lb_quarter *bottom, vec column[COLUMN]) {
#pragma GCC unroll 16
    for (int i = 0; i < COLUMN / 2; i++) {
        column[i] = vec_load(top->rows + i * HALF_LANES);
        column[COLUMN / 2 + i] = vec_load(bottom->rows + i * HALF_LANES);
    }
    reorder(column, false);
}

VEC_INLINE void load_square(const lb_quarter *const quarters[4], vec rows[FRAME_VECS]) {
    vec west[COLUMN], east[COLUMN];
    load_column(quarters[0], quarters[2], west);
    load_column(quarters[1], quarters[3], east);
#pragma GCC unroll 16
    for (int j = 0; j < FRAME_VECS; j++) rows[j ^ SWAPPED] = zip(west[j / 2], east[j / 2], j % 2);
}

VEC_INLINE void store_middle(const vec rows[FRAME_VECS], lb_quarter *middle) {
    vec column[COLUMN];
#pragma GCC unroll 16
    for (int i = 0; i < COLUMN; i++)
        column[i] = unzip(rows[2 * i + SWAPPED] >> MARGIN, rows[2 * i + !SWAPPED] >> MARGIN, 0);
    reorder(column, true);
#pragma GCC unroll 16
    for (int i = 0; i < COLUMN / 2; i++)
        vec_store(middle->rows + i * HALF_LANES, column[COLUMN / 4 + i]);
}

VEC_INLINE void step_by_table(const lb_lookup_table *table, vec rows[FRAME_VECS]) {
    vec above = vec_previous_words(rows[FRAME_VECS - 1]), beyond = vec_next_words(rows[0]);
    for (int j = 0; j < FRAME_VECS; j++) {
        vec row = rows[j], below = j + 1 < FRAME_VECS ? rows[j + 1] : beyond;
        rows[j] = lookup_next(table, above, row, below);
        above = row;
    }
}

VEC_INLINE void advance(lb_circuit_kind kind, const lb_row_rule *const rules[2],
                        const lb_quarter *const quarters[4], int generations, lb_quarter *middle) {
    vec rows[FRAME_VECS];
    load_square(quarters, rows);
    for (int i = 0; i < generations; i++) {
        if (kind == LB_CIRCUIT_TABLE)
            step_by_table(&rules[i % 2]->table, rows);
        else
            frame_step_by_counts(kind, &rules[i % 2]->circuit, rows);
    }
    store_middle(rows, middle);
}

#define DEFINE_ADVANCE(name, kind)                                                           \
    static void name(const lb_row_rule *const rules[2], const lb_quarter *const quarters[4], \
                     int generations, lb_quarter *middle) {                                  \
        advance(kind, rules, quarters, generations, middle);                                 \
    }

DEFINE_ADVANCE(advance_life, LB_CIRCUIT_LIFE)
DEFINE_ADVANCE(advance_life_like, LB_CIRCUIT_LIFE_LIKE)
DEFINE_ADVANCE(advance_table, LB_CIRCUIT_TABLE)

const lb_square_kernels LB_KERNELS(lb_square_kernels) = {
    .advance = {[LB_CIRCUIT_LIFE] = advance_life,
                [LB_CIRCUIT_LIFE_LIKE] = advance_life_like,
                [LB_CIRCUIT_TABLE] = advance_table}};
