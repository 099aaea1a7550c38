/* While it is stepped, a frame is interleaved: lane i of vector j holds row i * FRAME_VECS + j. The
 * rows above and below a vector are then simply the vectors beside it, and lanes move only at the
 * two ends. With AVX-512 a frame is eight registers, which it does not leave between generations.
 */
#include "kernel/tile.h"

#include "kernel/adder.h"

enum {
    FRAME_VECS = LB_FRAME_SIDE / VEC_WORDS,
    TILE_VECS = LB_TILE_SIDE / VEC_WORDS,
    HALO_VECS = LB_TILE_HALO / VEC_WORDS
};

#define UNROLL _Pragma("GCC unroll 8")

#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (vec){__VA_ARGS__})
#endif

#if VEC_WORDS == 8
#define ZIP_LOW 0, 8, 1, 9, 2, 10, 3, 11
#define ZIP_HIGH 4, 12, 5, 13, 6, 14, 7, 15
#define PREVIOUS_LANE 7, 0, 1, 2, 3, 4, 5, 6
#define NEXT_LANE 1, 2, 3, 4, 5, 6, 7, 0
#elif VEC_WORDS == 4
#define ZIP_LOW 0, 4, 1, 5
#define ZIP_HIGH 2, 6, 3, 7
#define PREVIOUS_LANE 3, 0, 1, 2
#define NEXT_LANE 1, 2, 3, 0
#elif VEC_WORDS == 2
#define ZIP_LOW 0, 2
#define ZIP_HIGH 1, 3
#define PREVIOUS_LANE 1, 0
#define NEXT_LANE 1, 0
#else
#define ZIP_LOW 0
#define ZIP_HIGH 1
#define PREVIOUS_LANE 0
#define NEXT_LANE 0
#endif

/* Transposes a square of words, whose vectors lie `from_step` and `to_step` apart. */
VEC_INLINE void transpose(const vec *from, size_t from_step, vec *to, size_t to_step) {
    vec square[VEC_WORDS], zipped[VEC_WORDS];
    UNROLL
    for (size_t i = 0; i < VEC_WORDS; i++) square[i] = from[i * from_step];
    UNROLL
    for (int round = 0; round < __builtin_ctz(VEC_WORDS); round++) {
        UNROLL
        for (size_t i = 0; i < VEC_WORDS; i++) {
            vec a = square[i / 2], b = square[(i + VEC_WORDS) / 2];
            zipped[i] = i % 2 ? SHUFFLE(a, b, ZIP_HIGH) : SHUFFLE(a, b, ZIP_LOW);
        }
        UNROLL
        for (size_t i = 0; i < VEC_WORDS; i++) square[i] = zipped[i];
    }
    UNROLL
    for (size_t i = 0; i < VEC_WORDS; i++) to[i * to_step] = square[i];
}

enum { SQUARES = FRAME_VECS / VEC_WORDS };

VEC_INLINE void interleave(const vec *rows, vec *frame) {
    UNROLL
    for (size_t i = 0; i < SQUARES; i++) transpose(rows + i, SQUARES, frame + i * VEC_WORDS, 1);
}

VEC_INLINE void deinterleave(const vec *frame, vec *rows) {
    UNROLL
    for (size_t i = 0; i < SQUARES; i++) transpose(frame + i * VEC_WORDS, 1, rows + i, SQUARES);
}

VEC_INLINE vec above_first(vec last) { return SHUFFLE(last, last, PREVIOUS_LANE); }
VEC_INLINE vec below_last(vec first) { return SHUFFLE(first, first, NEXT_LANE); }

VEC_INLINE line_sum sum_row(vec row) { return add_line(row << 1, row, row >> 1); }

/* One generation of a rule that only counts. `circuit` is NULL for B3/S23. */
VEC_INLINE void count_generation(const lb_circuit *circuit, vec *frame) {
    line_sum first = sum_row(frame[0]), last = sum_row(frame[FRAME_VECS - 1]);
    line_sum above = {above_first(last.ones), above_first(last.twos)}, upper = first;
    UNROLL
    for (size_t i = 0; i < FRAME_VECS; i += 2) {
        bool at_end = i + 2 == FRAME_VECS;
        line_sum lower = at_end ? last : sum_row(frame[i + 1]);
        line_sum below = at_end ? (line_sum){below_last(first.ones), below_last(first.twos)}
                                : sum_row(frame[i + 2]);
        if (circuit) {
            frame[i] = life_like_next(circuit, above, upper, lower, frame[i]);
            frame[i + 1] = life_like_next(circuit, below, upper, lower, frame[i + 1]);
        } else {
            line_pair pair = life_pair(upper, lower);
            frame[i] = life_finish(pair, above, frame[i]);
            frame[i + 1] = life_finish(pair, below, frame[i + 1]);
        }
        above = lower;
        upper = below;
    }
}

static void table_generation(const lb_circuit *circuit, vec *frame) {
    vec above = above_first(frame[FRAME_VECS - 1]), after_last = below_last(frame[0]);
    for (size_t i = 0; i < FRAME_VECS; i++) {
        vec row = frame[i], below = i + 1 < FRAME_VECS ? frame[i + 1] : after_last;
        const vec block[9] = {above << 1, above,      above >> 1, row << 1,  row,
                              row >> 1,   below << 1, below,      below >> 1};
        frame[i] = table_next(circuit, block);
        above = row;
    }
}

static void any_generation(const lb_circuit *restrict circuit, vec *restrict frame) {
    if (circuit->kind == LB_CIRCUIT_LIFE)
        count_generation(NULL, frame);
    else if (circuit->kind == LB_CIRCUIT_LIFE_LIKE)
        count_generation(circuit, frame);
    else
        table_generation(circuit, frame);
}

/* A vector of frame rows, from the rows at `y` of three tiles side by side. */
VEC_INLINE vec join(const uint64_t *const tiles[3], size_t y) {
    return vec_xor3(vec_load(tiles[0] + y) >> LB_TILE_SIDE, vec_load(tiles[1] + y),
                    vec_load(tiles[2] + y) << LB_TILE_SIDE);
}

VEC_INLINE void gather(const uint64_t *const around[LB_AROUND], vec *frame) {
    vec rows[FRAME_VECS];
    UNROLL
    for (size_t i = 0; i < HALO_VECS; i++) {
        rows[i] = join(around, LB_TILE_SIDE - LB_TILE_HALO + i * VEC_WORDS);
        rows[HALO_VECS + TILE_VECS + i] = join(around + 6, i * VEC_WORDS);
    }
    UNROLL
    for (size_t i = 0; i < TILE_VECS; i++) rows[HALO_VECS + i] = join(around + 3, i * VEC_WORDS);
    interleave(rows, frame);
}

/* Three bits of a reach, for the cells of these rows. The halos are bytes 1 and 6 of each. */
VEC_INLINE unsigned reach_across(vec rows) {
#if VEC_WORDS == 8
    const uint64_t first_byte = UINT64_C(0x0101010101010101);
    uint64_t any = _mm512_test_epi8_mask((__m512i)rows, (__m512i)rows);
    uint64_t left = any & first_byte << 1, right = any & first_byte << 6;
#else
    uint64_t any = 0;
    UNROLL
    for (size_t i = 0; i < VEC_WORDS; i++) any |= rows[i];
    uint64_t left = any << LB_TILE_SIDE, right = any >> LB_TILE_SIDE;
#endif
    return (unsigned)((left != 0) + 2 * (any != 0) + 4 * (right != 0));
}

VEC_INLINE unsigned reach_of(const vec cells[TILE_VECS]) {
    vec top = {0}, bottom = {0}, all = {0};
    UNROLL
    for (size_t i = 0; i < HALO_VECS; i++) {
        top |= cells[i];
        bottom |= cells[TILE_VECS - 1 - i];
    }
    UNROLL
    for (size_t i = 0; i < TILE_VECS; i++) all |= cells[i];
    return reach_across(top) | reach_across(all) << 3 | reach_across(bottom) << 6;
}

VEC_INLINE unsigned store_tile(const vec *frame, uint64_t *out) {
    vec rows[FRAME_VECS], changes[TILE_VECS];
    deinterleave(frame, rows);
    UNROLL
    for (size_t i = 0; i < TILE_VECS; i++) {
        vec next = rows[HALO_VECS + i] & LB_TILE_COLUMNS;
        changes[i] = next ^ vec_load(out + i * VEC_WORDS);
        vec_store(out + i * VEC_WORDS, next);
    }
    return reach_of(changes);
}

static __attribute__((noinline)) unsigned step_any_tile(const lb_tile_job *job, const uint64_t *const around[LB_AROUND],
                              uint64_t rows[LB_TILE_SIDE]) {
    vec frame[FRAME_VECS];
    gather(around, frame);
    for (int i = 0; i < job->generations; i++) any_generation(job->circuits[i % 2], frame);
    return store_tile(frame, rows);
}

static unsigned step_tile(const lb_tile_job *job, const uint64_t *const around[LB_AROUND],
                          uint64_t rows[LB_TILE_SIDE]) {
    if (job->circuits[0]->kind != LB_CIRCUIT_LIFE || job->circuits[1]->kind != LB_CIRCUIT_LIFE)
        return step_any_tile(job, around, rows);
    vec frame[FRAME_VECS];
    gather(around, frame);
    for (int i = 0; i < job->generations; i++) count_generation(NULL, frame);
    return store_tile(frame, rows);
}

static void step_frame(const lb_tile_job *job, const uint64_t habitable[LB_FRAME_SIDE],
                       uint64_t cells[LB_FRAME_SIDE]) {
    vec rows[FRAME_VECS], frame[FRAME_VECS], mask[FRAME_VECS];
    memcpy(rows, habitable, sizeof rows);
    interleave(rows, mask);
    memcpy(rows, cells, sizeof rows);
    interleave(rows, frame);
    for (int i = 0; i < job->generations; i++) {
        any_generation(job->circuits[i % 2], frame);
        for (size_t j = 0; j < FRAME_VECS; j++) frame[j] &= mask[j];
    }
    deinterleave(frame, rows);
    memcpy(cells, rows, sizeof rows);
}

static unsigned compare(const uint64_t a[LB_TILE_SIDE], const uint64_t b[LB_TILE_SIDE]) {
    vec changes[TILE_VECS];
    UNROLL
    for (size_t i = 0; i < TILE_VECS; i++)
        changes[i] = vec_load(a + i * VEC_WORDS) ^ vec_load(b + i * VEC_WORDS);
    return reach_of(changes);
}

static unsigned population(const uint64_t rows[LB_TILE_SIDE]) {
    uint64_t count = 0;
    for (size_t y = 0; y < LB_TILE_SIDE; y++) count += (uint64_t)__builtin_popcountll(rows[y]);
    return (unsigned)count;
}

const lb_tile_kernels LB_KERNELS(lb_tile_kernels) = {step_tile, step_frame, compare, population};
