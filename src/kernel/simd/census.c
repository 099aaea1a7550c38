/* A window's even rows fill one set of 32-bit lanes and its odd rows another, so that a row's
 * neighbours are in the same lane or the next, and two rows share a pair of line sums. What leaks
 * in at the window's edges moves a cell a generation, and so never reaches the tile. */
#include "kernel/census.h"

#include "kernel/adder.h"
#include "kernel/half_lanes.h"
#include "kernel/truth_table.h"

#define UNROLLED _Pragma("GCC unroll 16")

enum { CHUNK = 64 };            /* tiles that are stepped before what they wake is worked out */
enum { PARTS = 8 / VEC_WORDS }; /* the vectors that hold 16 rows */
enum { SUMMARY_WORDS = LB_CENSUS_ROWS / 64 };

typedef struct window {
    vec even[PARTS], odd[PARTS];
} window;

static const uint64_t CELLS = (uint64_t)LB_CENSUS_CELLS << 32 | LB_CENSUS_CELLS;

VEC_INLINE vec load_rows(const uint32_t *rows) {
    vec left = HALF_LANES_RIGHT(vec_load(rows - LB_CENSUS_STRIP_ROWS), LB_CENSUS_TILE);
    vec right = HALF_LANES_LEFT(vec_load(rows + LB_CENSUS_STRIP_ROWS), LB_CENSUS_TILE);
    return vec_xor3(left, vec_load(rows), right);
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
VEC_INLINE vec rows_above(const window *cells, int i) {
    return HALF_LANES_SLIDE(cells->odd[previous_part(i)], cells->odd[i], HALF_LANES - 1);
}
VEC_INLINE vec rows_below(const window *cells, int i) {
    return HALF_LANES_SLIDE(cells->even[i], cells->even[next_part(i)], 1);
}

VEC_INLINE line_sum add_row(vec row) { return add_line(row << 1, row >> 1, row); }

VEC_INLINE window next_by_counts(const window *cells, const lb_circuit *circuit, bool is_life) {
    line_sum even[PARTS], odd[PARTS];
    window ones, twos;
    UNROLLED for (int i = 0; i < PARTS; i++) {
        even[i] = add_row(cells->even[i]);
        odd[i] = add_row(cells->odd[i]);
        ones.even[i] = even[i].ones;
        twos.even[i] = even[i].twos;
        ones.odd[i] = odd[i].ones;
        twos.odd[i] = odd[i].twos;
    }
    window next;
    UNROLLED for (int i = 0; i < PARTS; i++) {
        line_sum above = {rows_above(&ones, i), rows_above(&twos, i)};
        line_sum below = {rows_below(&ones, i), rows_below(&twos, i)};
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
        next.even[i] = row_by_table(circuit, rows_above(cells, i), even, odd);
        next.odd[i] = row_by_table(circuit, even, odd, rows_below(cells, i));
    }
    return next;
}

/* Byte 1 + y / 4 stands for the tile's row y, and in it bit b or b + 4 for byte b of its word. */
VEC_INLINE uint64_t compare(const window *before, const window *after) {
    const uint64_t tile_rows = UINT64_C(0x00ffffffffffff00);
    uint64_t changes = 0;
    UNROLLED for (int i = 0; i < PARTS; i++) {
        vec changed = (before->even[i] ^ after->even[i]) | (before->odd[i] ^ after->odd[i]);
        changes |= nonzero_bytes(changed & CELLS) << i * 8 * VEC_WORDS;
    }
    return changes & tile_rows;
}

/* For each lane, a tile's changes as three bytes: for its top four rows, all of them and its bottom
 * four. In each, three bits say whether the tiles on the left, itself and on the right see any. */
VEC_INLINE vec affected_tiles(vec changes) {
    const uint64_t ones = 0x010101;
    vec anywhere = changes |= changes >> 4;
    UNROLLED for (int shift = 32; shift >= 8; shift /= 2) anywhere |= anywhere >> shift;
    vec bytes = (changes >> 8 & 15) | (anywhere & 15) << 8 | (changes >> 32 & 15 << 16);
    return (bytes & ones) | ((bytes + 15 * ones) >> 3 & 2 * ones) | (bytes >> 1 & 4 * ones);
}

VEC_INLINE vec load_numbers(const uint16_t *tiles) {
#if VEC_WORDS == 8 /* GCC would widen them one by one. */
    return (vec)_mm512_cvtepu16_epi64(_mm_loadu_si128((const __m128i *)tiles));
#else
    uint16_t __attribute__((vector_size(2 * VEC_WORDS))) numbers;
    memcpy(&numbers, tiles, sizeof numbers);
    return __builtin_convertvector(numbers, vec);
#endif
}

VEC_INLINE uint64_t any_lane(vec value) {
#if VEC_WORDS == 8
    return (uint64_t)_mm512_reduce_or_epi64((__m512i)value);
#else
    uint64_t any = 0;
    for (int i = 0; i < VEC_WORDS; i++) any |= value[i];
    return any;
#endif
}

/* Reads up to a whole vector of both arrays. */
VEC_INLINE void wake_around(const uint16_t *tiles, const uint64_t *changes, size_t count,
                            lb_tile_set *awake) {
    uint64_t tops[CHUNK], rows[3][CHUNK];
    vec summaries[SUMMARY_WORDS] = {{0}}; /* in memory, each tile would wait for the last */
    for (size_t i = 0; i < count; i += VEC_WORDS) {
        vec corner = load_numbers(tiles + i) - 64 - 1;
        vec affected = affected_tiles(vec_load(changes + i));
        vec_store(tops + i, corner >> 6);
        UNROLLED for (int y = 0; y < 3; y++)
            vec_store(rows[y] + i, (affected >> 8 * y & 7) << (corner & 63));
        vec middles = (affected >> 1 & 1) | (affected >> 8 & 2) | (affected >> 15 & 4);
        UNROLLED for (size_t word = 0; word < SUMMARY_WORDS; word++) summaries[word] |=
            middles << (corner >> 6 & 63) & (vec)(corner >> 12 == word);
    }
    for (size_t i = 0; i < count; i++) {
        size_t top = tops[i];
        UNROLLED for (size_t y = 0; y < 3; y++) {
            awake->rows[top + y] |= rows[y][i];
            __asm__(""); /* Overlapping vector stores, which a compiler would make, stall. */
        }
    }
    UNROLLED for (size_t word = 0; word < SUMMARY_WORDS; word++) awake->summary[word] |=
        any_lane(summaries[word]);
}

/* One tile is one long chain of dependent operations; several side by side fill the pipelines. */
enum { MOST_ABREAST = 4, LIFE_ABREAST = (MOST_ABREAST + PARTS - 1) / PARTS };

/* A gap at the end of the batch is filled with a repeat, and `changes` has room for that. */
VEC_INLINE void step_all(lb_census_batch batch, size_t abreast, lb_circuit_kind kind,
                         uint64_t *changes) {
    for (size_t first = 0; first < batch.count; first += abreast) {
        window before[MOST_ABREAST], cells[MOST_ABREAST];
        size_t words[MOST_ABREAST];
        UNROLLED for (size_t i = 0; i < abreast; i++) {
            words[i] = lb_census_word(batch.tiles[first + i < batch.count ? first + i : first]);
            cells[i] = before[i] = load_window(batch.from + words[i]);
        }
        UNROLLED for (int generation = 0; generation < LB_CENSUS_STEP; generation++) {
            const lb_circuit *circuit = &batch.circuits[generation % 2];
            UNROLLED for (size_t i = 0; i < abreast; i++) cells[i] =
                next_window(&cells[i], circuit, kind);
        }
        UNROLLED for (size_t i = 0; i < abreast; i++) {
            changes[first + i] = compare(&before[i], &cells[i]);
            store_tile(batch.to + words[i], &cells[i]);
        }
    }
}

static lb_circuit_kind kind_of(const lb_circuit circuits[2]) {
    return circuits[0].kind > circuits[1].kind ? circuits[0].kind : circuits[1].kind;
}

static void step(const lb_census_batch *batch, lb_tile_set *awake) {
    for (size_t first = 0; first < batch->count; first += CHUNK) {
        uint64_t changes[CHUNK + VEC_WORDS];
        lb_census_batch chunk = *batch;
        chunk.tiles += first;
        chunk.count = batch->count - first < CHUNK ? batch->count - first : CHUNK;
        switch (kind_of(batch->circuits)) {
        case LB_CIRCUIT_LIFE: step_all(chunk, LIFE_ABREAST, LB_CIRCUIT_LIFE, changes); break;
        case LB_CIRCUIT_LIFE_LIKE:
            step_all(chunk, PARTS == 1 ? 2 : 1, LB_CIRCUIT_LIFE_LIKE, changes);
            break;
        default: step_all(chunk, 1, LB_CIRCUIT_TABLE, changes);
        }
        vec_store(changes + chunk.count, (vec){0});
        if (awake) wake_around(chunk.tiles, changes, chunk.count, awake);
    }
}

static void trace(const lb_census_batch *batch) {
    lb_circuit_kind kind = kind_of(batch->circuits);
    for (size_t i = 0; i < batch->count; i++) {
        window cells = load_window(batch->from + lb_census_word(batch->tiles[i])), seen = cells;
        for (int generation = 0; generation < LB_CENSUS_STEP - 1; generation++) {
            cells = next_window(&cells, &batch->circuits[generation % 2], kind);
            UNROLLED for (int part = 0; part < PARTS; part++) {
                seen.even[part] |= cells.even[part];
                seen.odd[part] |= cells.odd[part];
            }
        }
        store_tile(batch->to + lb_census_word(batch->tiles[i]), &seen);
    }
}

const lb_census_kernels LB_KERNELS(lb_census_kernels) = {step, trace};
