/* A frame is stepped in one of two ways.
 *
 * Whole: interleaved, as kernel/frame.h describes.
 *
 * By rows: it stays in order, and each generation visits only the vectors near a row that the last
 * one changed. That wins where vectors are narrow and the frame nearly empty, or the rule is dear.
 */
#include "kernel/tile.h"

#include "kernel/frame.h"
#include "kernel/lookup.h"
#include "kernel/rows.h"

enum {
    TILE_VECS = LB_TILE_SIDE / VEC_WORDS,
    HALO_VECS = LB_TILE_HALO / VEC_WORDS,
    SQUARES = FRAME_VECS / VEC_WORDS
};

/* ---- Whole ---- */

VEC_INLINE void step_whole(const lb_tile_job *job, lb_circuit_kind kind, vec *rows) {
    vec frame[FRAME_VECS];
    UNROLL
    for (size_t i = 0; i < SQUARES; i++)
        rows_transpose(rows + i, SQUARES, frame + i * VEC_WORDS, 1);
    for (int i = 0; i < job->generations; i++)
        frame_step_by_counts(kind, &job->rules[i % 2]->circuit, frame);
    UNROLL
    for (size_t i = 0; i < SQUARES; i++)
        rows_transpose(frame + i * VEC_WORDS, 1, rows + i, SQUARES);
}

/* ---- By rows ---- */

VEC_INLINE uint64_t occupied_rows(const vec *rows) {
    uint64_t occupied = 0;
    UNROLL
    for (size_t i = 0; i < FRAME_VECS; i++) occupied |= rows_occupied(rows[i]) << i * VEC_WORDS;
    return occupied;
}

VEC_INLINE vec next_rows(const lb_row_rule *rule, lb_circuit_kind kind, const vec *at) {
    vec above = rows_above(at[-1], *at), below = rows_below(*at, at[1]);
    if (kind == LB_CIRCUIT_TABLE) return lookup_next(&rule->table, above, *at, below);
    line_sum upper = sum_row(above), middle = sum_row(*at), lower = sum_row(below);
    if (kind == LB_CIRCUIT_LIFE) return life_finish(life_pair(upper, middle), lower, *at);
    return life_like_next(&rule->circuit, upper, middle, lower, *at);
}

/* A vector that is skipped did not change in the last generation, so both buffers hold it. While
 * two rules alternate, only dead cells can be trusted to stay as they are. */
VEC_INLINE void step_by_rows(const lb_tile_job *job, lb_circuit_kind kind, uint64_t changed,
                             const uint64_t *habitable, vec *rows) {
    vec buffers[2][FRAME_VECS + 2], *from = buffers[0] + 1, *to = buffers[1] + 1;
    from[-1] = from[FRAME_VECS] = to[-1] = to[FRAME_VECS] = (vec){0};
    UNROLL
    for (size_t i = 0; i < FRAME_VECS; i++) from[i] = to[i] = rows[i];
    vec restless = vec_splat(job->rules[0] == job->rules[1] ? 0 : UINT64_MAX);
    for (int done = 0; done < job->generations; done++) {
        int margin = LB_TILE_HALO + 1 + done - job->generations; /* cannot affect the tile */
        uint64_t inside = UINT64_MAX << margin & UINT64_MAX >> margin;
        uint64_t left = (changed << 1 | changed | changed >> 1) & inside;
        for (changed = 0; left;) {
            size_t i = (size_t)__builtin_ctzll(left) / VEC_WORDS;
            left &= ~(((UINT64_C(1) << VEC_WORDS) - 1) << i * VEC_WORDS);
            vec next = next_rows(job->rules[done % 2], kind, from + i);
            if (habitable) next &= vec_load(habitable + i * VEC_WORDS);
            changed |= rows_occupied(((next ^ from[i]) | (next & restless)) & inside)
                       << i * VEC_WORDS;
            to[i] = next;
        }
        changed &= inside;
        vec *latest = to;
        to = from;
        from = latest;
    }
    UNROLL
    for (size_t i = 0; i < FRAME_VECS; i++) rows[i] = from[i];
}

/* ---- Tiles ---- */

/* A vector of frame rows, from the rows at `y` of three tiles side by side. */
VEC_INLINE vec join(const uint64_t *const tiles[3], size_t y) {
    return vec_xor3(vec_load(tiles[0] + y) >> LB_TILE_SIDE, vec_load(tiles[1] + y),
                    vec_load(tiles[2] + y) << LB_TILE_SIDE);
}

VEC_INLINE void gather(const uint64_t *const around[LB_AROUND], vec *rows) {
    UNROLL
    for (size_t i = 0; i < HALO_VECS; i++) {
        rows[i] = join(around, LB_TILE_SIDE - LB_TILE_HALO + i * VEC_WORDS);
        rows[HALO_VECS + TILE_VECS + i] = join(around + 6, i * VEC_WORDS);
    }
    UNROLL
    for (size_t i = 0; i < TILE_VECS; i++) rows[HALO_VECS + i] = join(around + 3, i * VEC_WORDS);
}

/* Compilers turn a comparison into a branch here, and it is unpredictable. */
VEC_INLINE unsigned is_nonzero(uint64_t word) { return (unsigned)((word | -word) >> 63); }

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
    return is_nonzero(left) | is_nonzero(any) << 1 | is_nonzero(right) << 2;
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

/* A frame with fewer occupied rows than this is stepped by rows. */
VEC_INLINE int crowded_rows(lb_circuit_kind kind) {
    bool whole_always_wins = VEC_WORDS >= (kind == LB_CIRCUIT_LIFE ? 4 : 8);
    return whole_always_wins ? 0 : 24;
}

VEC_INLINE void step_either_way(const lb_tile_job *job, lb_circuit_kind kind,
                                const uint64_t *habitable, vec *rows) {
    uint64_t occupied = occupied_rows(rows);
    if (kind == LB_CIRCUIT_TABLE || habitable ||
        __builtin_popcountll(occupied) < crowded_rows(kind))
        step_by_rows(job, kind, occupied, habitable, rows);
    else
        step_whole(job, kind, rows);
}

VEC_INLINE unsigned step_tile(const lb_tile_job *job, lb_circuit_kind kind,
                              const uint64_t *const around[LB_AROUND], uint64_t *out) {
    vec rows[FRAME_VECS], changes[TILE_VECS];
    gather(around, rows);
    step_either_way(job, kind, NULL, rows);
    UNROLL
    for (size_t i = 0; i < TILE_VECS; i++) {
        vec next = rows[HALO_VECS + i] & LB_TILE_COLUMNS;
        changes[i] = next ^ vec_load(out + i * VEC_WORDS);
        vec_store(out + i * VEC_WORDS, next);
    }
    return reach_of(changes);
}

static unsigned step_life(const lb_tile_job *job, const uint64_t *const around[LB_AROUND],
                          uint64_t rows[LB_TILE_SIDE]) {
    return step_tile(job, LB_CIRCUIT_LIFE, around, rows);
}

static unsigned step_life_like(const lb_tile_job *job, const uint64_t *const around[LB_AROUND],
                               uint64_t rows[LB_TILE_SIDE]) {
    return step_tile(job, LB_CIRCUIT_LIFE_LIKE, around, rows);
}

static unsigned step_table(const lb_tile_job *job, const uint64_t *const around[LB_AROUND],
                           uint64_t rows[LB_TILE_SIDE]) {
    return step_tile(job, LB_CIRCUIT_TABLE, around, rows);
}

static void step_frame(const lb_tile_job *job, const uint64_t *habitable,
                       uint64_t frame[LB_FRAME_SIDE]) {
    vec rows[FRAME_VECS];
    memcpy(rows, frame, sizeof rows);
    if (job->kind == LB_CIRCUIT_LIFE)
        step_either_way(job, LB_CIRCUIT_LIFE, habitable, rows);
    else if (job->kind == LB_CIRCUIT_LIFE_LIKE)
        step_either_way(job, LB_CIRCUIT_LIFE_LIKE, habitable, rows);
    else
        step_either_way(job, LB_CIRCUIT_TABLE, habitable, rows);
    memcpy(frame, rows, sizeof rows);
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

const lb_tile_kernels LB_KERNELS(lb_tile_kernels) = {
    {step_life, step_life_like, step_table}, step_frame, compare, population};
