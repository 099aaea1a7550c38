/* A window's even rows fill one set of 32-bit lanes and its odd rows another, so that a row's
 * neighbours are in the same lane or the next, and two rows share a pair of line sums. What leaks
 * in at the window's edges moves a cell a generation, and so never reaches the tile. */
#include "kernel/census.h"

#include "kernel/adder.h"
#include "kernel/half_lanes.h"

#define UNROLLED _Pragma("GCC unroll 16")

enum { PARTS = 8 / VEC_WORDS }; /* the vectors that hold 16 rows */

typedef struct window {
    vec even[PARTS], odd[PARTS];
} window;

static const uint64_t CELLS = (uint64_t)LB_CENSUS_CELLS << 32 | LB_CENSUS_CELLS;

VEC_INLINE vec load_rows(const uint32_t *rows) {
    const uint64_t right_margin = UINT64_C(0xf0000000f0000000);
    vec left = vec_load(rows - LB_CENSUS_STRIP_ROWS) >> LB_CENSUS_TILE;
    vec right = vec_load(rows + LB_CENSUS_STRIP_ROWS) << LB_CENSUS_TILE;
    return vec_select(vec_splat(CELLS), vec_load(rows),
                      vec_select(vec_splat(right_margin), right, left));
}

VEC_INLINE window load_window(const uint32_t *tile) {
    window cells;
    UNROLLED for (int i = 0; i < PARTS; i++) {
        const uint32_t *rows = tile - LB_CENSUS_STEP + 2 * i * HALF_LANES;
        vec upper = load_rows(rows), lower = load_rows(rows + HALF_LANES);
        cells.even[i] = HALF_LANES_UNZIP(upper, lower, 0);
        cells.odd[i] = HALF_LANES_UNZIP(upper, lower, 1);
    }
    return cells;
}

VEC_INLINE int previous_part(int i) { return i > 0 ? i - 1 : 0; }
VEC_INLINE int next_part(int i) { return i + 1 < PARTS ? i + 1 : i; }

VEC_INLINE void store_tile(uint32_t *tile, const window *cells) {
    enum { SKIPPED = LB_CENSUS_STEP / 2 };
#if VEC_WORDS == 8
    vec even = cells->even[0] & CELLS, odd = cells->odd[0] & CELLS;
    vec_store(tile, HALF_LANES_ZIP(even, odd, SKIPPED));
    vec_store(tile + 8, HALF_LANES_ZIP(even, odd, SKIPPED + 4));
#else
    UNROLLED for (int i = 0; 2 * i * HALF_LANES < LB_CENSUS_TILE; i++) {
        vec even = HALF_LANES_SLIDE(cells->even[i], cells->even[next_part(i)], SKIPPED) & CELLS;
        vec odd = HALF_LANES_SLIDE(cells->odd[i], cells->odd[next_part(i)], SKIPPED) & CELLS;
        int row = 2 * i * HALF_LANES;
        vec_store(tile + row, HALF_LANES_ZIP(even, odd, 0));
        if (row + HALF_LANES < LB_CENSUS_TILE)
            vec_store(tile + row + HALF_LANES, HALF_LANES_ZIP(even, odd, VEC_WORDS));
    }
#endif
}

/* Lane for lane, the rows above the even rows, and those below the odd ones. */
#define ABOVE(odd, i, field) \
    HALF_LANES_SLIDE((odd)[previous_part(i)] field, (odd)[i] field, HALF_LANES - 1)
#define BELOW(even, i, field) HALF_LANES_SLIDE((even)[i] field, (even)[next_part(i)] field, 1)

VEC_INLINE line_sum add_row(vec row) { return add_line(row << 1, row >> 1, row); }

VEC_INLINE window next_by_counts(const window *cells, const lb_circuit *circuit, bool is_life) {
    line_sum even[PARTS], odd[PARTS];
    UNROLLED for (int i = 0; i < PARTS; i++) {
        even[i] = add_row(cells->even[i]);
        odd[i] = add_row(cells->odd[i]);
    }
    window next;
    UNROLLED for (int i = 0; i < PARTS; i++) {
        line_sum above = {ABOVE(odd, i, .ones), ABOVE(odd, i, .twos)};
        line_sum below = {BELOW(even, i, .ones), BELOW(even, i, .twos)};
        if (is_life) {
            line_pair pair = life_pair(even[i], odd[i]);
            next.even[i] = life_finish(pair, above, cells->even[i]);
            next.odd[i] = life_finish(pair, below, cells->odd[i]);
        } else {
            next.even[i] = life_like_next(circuit, above, even[i], odd[i], cells->even[i]);
            next.odd[i] = life_like_next(circuit, even[i], odd[i], below, cells->odd[i]);
        }
    }
    return next;
}

static vec row_by_table(const lb_circuit *circuit, vec above, vec row, vec below) {
    const vec block[9] = {above << 1, above,      above >> 1, row << 1,  row,
                          row >> 1,   below << 1, below,      below >> 1};
    return table_next(circuit, block);
}

VEC_INLINE window next_window(const window *cells, const lb_circuit *circuit,
                              lb_circuit_kind kind) {
    if (kind != LB_CIRCUIT_TABLE) return next_by_counts(cells, circuit, kind == LB_CIRCUIT_LIFE);
    window next;
    for (int i = 0; i < PARTS; i++) {
        vec even = cells->even[i], odd = cells->odd[i];
        next.even[i] = row_by_table(circuit, ABOVE(cells->odd, i, ), even, odd);
        next.odd[i] = row_by_table(circuit, even, odd, BELOW(cells->even, i, ));
    }
    return next;
}

VEC_INLINE uint64_t compare(const window *before, const window *after) {
    const uint64_t tile_rows = UINT64_C(0x00ffffffffffff00);
    uint64_t changes = 0;
    UNROLLED for (int i = 0; i < PARTS; i++) {
        vec changed = (before->even[i] ^ after->even[i]) | (before->odd[i] ^ after->odd[i]);
        changes |= nonzero_bytes(changed & CELLS) << i * 8 * VEC_WORDS;
    }
    return changes & tile_rows;
}

/* One tile is one long chain of dependent operations; several side by side fill the pipelines. */
enum { MOST_ABREAST = 2 };

VEC_INLINE void step_abreast(lb_census_batch batch, size_t first, int abreast, lb_circuit_kind kind,
                             uint64_t *changes) {
    window before[MOST_ABREAST], cells[MOST_ABREAST];
    const uint32_t *tiles = batch.tiles + first;
    UNROLLED for (int i = 0; i < abreast; i++) cells[i] = before[i] =
        load_window(batch.from + tiles[i]);
    UNROLLED for (int generation = 0; generation < LB_CENSUS_STEP; generation++) {
        UNROLLED for (int i = 0; i < abreast; i++) cells[i] =
            next_window(&cells[i], &batch.circuits[generation % 2], kind);
    }
    UNROLLED for (int i = 0; i < abreast; i++) {
        changes[first + (size_t)i] = compare(&before[i], &cells[i]);
        store_tile(batch.to + tiles[i], &cells[i]);
    }
}

static lb_circuit_kind kind_of(const lb_circuit circuits[2]) {
    if (circuits[0].kind == circuits[1].kind) return circuits[0].kind;
    return circuits[0].kind > circuits[1].kind ? circuits[0].kind : circuits[1].kind;
}

static void step(const lb_census_batch *given, uint64_t *changes) {
    const lb_census_batch batch = *given;
    lb_circuit_kind kind = kind_of(batch.circuits);
    size_t i = 0;
    if (kind == LB_CIRCUIT_LIFE) {
        if (PARTS == 1)
            for (; i + MOST_ABREAST <= batch.count; i += MOST_ABREAST)
                step_abreast(batch, i, MOST_ABREAST, LB_CIRCUIT_LIFE, changes);
        for (; i < batch.count; i++) step_abreast(batch, i, 1, LB_CIRCUIT_LIFE, changes);
    } else if (kind == LB_CIRCUIT_LIFE_LIKE) {
        for (; i < batch.count; i++) step_abreast(batch, i, 1, LB_CIRCUIT_LIFE_LIKE, changes);
    } else {
        for (; i < batch.count; i++) step_abreast(batch, i, 1, LB_CIRCUIT_TABLE, changes);
    }
}

static void trace(const lb_census_batch *batch) {
    lb_circuit_kind kind = kind_of(batch->circuits);
    for (size_t i = 0; i < batch->count; i++) {
        window cells = load_window(batch->from + batch->tiles[i]), seen = cells;
        for (int generation = 0; generation < LB_CENSUS_STEP - 1; generation++) {
            cells = next_window(&cells, &batch->circuits[generation % 2], kind);
            UNROLLED for (int part = 0; part < PARTS; part++) {
                seen.even[part] |= cells.even[part];
                seen.odd[part] |= cells.odd[part];
            }
        }
        store_tile(batch->to + batch->tiles[i], &seen);
    }
}

const lb_census_kernels LB_KERNELS(lb_census_kernels) = {step, trace};
