#include "analysis/census/arena.h"

#include <string.h>

enum { TILE = LB_CENSUS_TILE, STRIP = LB_CENSUS_STRIP_ROWS, MARGIN = LB_CENSUS_STEP };

/* Below the arena proper, with empty space all round. */
enum { LONE_TILE = STRIP + LB_ARENA_SIDE * TILE };

/* A soup ends when it wakes one of the two outermost rings of tiles, so that nothing that reads
 * around a live cell needs a bounds check. */
static const uint64_t RIM = UINT64_C(0xc000000000000003);

void lb_arena_init(lb_arena *arena, const lb_law *law, const lb_census_kernels *kernels) {
    arena->kernels = kernels;
    for (int i = 0; i < 2; i++)
        lb_circuit_init(&arena->circuits[i], &law->phases[i % law->phase_count]);
    arena->cells = arena->planes[0];
    arena->spare = arena->planes[1];
}

static void use_tile(lb_arena *arena, int64_t x, int64_t y) {
    arena->used[y] |= UINT64_C(1) << x;
    arena->used_list.tiles[arena->used_list.count++] = (uint32_t)(x * STRIP + y * TILE);
    arena->used_bounds =
        lb_rect_union(arena->used_bounds, (lb_rect){x * TILE, y * TILE, TILE, TILE});
}

void lb_arena_flip(lb_arena *arena, const lb_patch *patch, lb_point corner) {
    uint32_t *words = arena->cells + corner.x / TILE * STRIP + corner.y;
    unsigned columns = 0;
    int height = 0;
    for (int y = 0; y < LB_PATCH_SIDE; y++) {
        uint64_t row = (uint64_t)patch->rows[y] << (MARGIN + corner.x % TILE);
        words[y] ^= (uint32_t)row & LB_CENSUS_CELLS;
        words[y + STRIP] ^= (uint32_t)(row >> TILE) & LB_CENSUS_CELLS;
        columns |= patch->rows[y];
        height = row ? y + 1 : height;
    }
    if (columns == 0) return;
    int64_t right = corner.x + 31 - __builtin_clz(columns), bottom = corner.y + height - 1;
    for (int64_t y = (corner.y - MARGIN) / TILE; y <= (bottom + MARGIN) / TILE; y++) {
        arena->awake_rows |= UINT64_C(1) << y;
        for (int64_t x = (corner.x - MARGIN) / TILE; x <= (right + MARGIN) / TILE; x++) {
            arena->awake[y] |= UINT64_C(1) << x;
            if (!(arena->used[y] >> x & 1)) use_tile(arena, x, y);
        }
    }
}

void lb_arena_start(lb_arena *arena, const lb_patch *soup) {
    for (size_t i = 0; i < arena->used_list.count; i++) {
        memset(arena->cells + arena->used_list.tiles[i], 0, TILE * sizeof(uint32_t));
        memset(arena->spare + arena->used_list.tiles[i], 0, TILE * sizeof(uint32_t));
    }
    memset(arena->used, 0, sizeof arena->used);
    memset(arena->awake, 0, sizeof arena->awake);
    arena->awake_rows = arena->used_list.count = arena->stepped.count = 0;
    arena->used_bounds = (lb_rect){0};
    /* On the corner of four tiles, a soup has the most room before it needs a fifth. */
    int64_t corner = LB_ARENA_SIDE / 2 * TILE - LB_PATCH_SIDE / 2;
    lb_arena_flip(arena, soup, (lb_point){corner, corner});
}

/* Turns the awake tiles into a list, in one loop with no other branch to mispredict. */
static bool list_awake(lb_arena *arena) {
    uint32_t *out = arena->stepped.tiles;
    uint64_t rows = arena->awake_rows, fresh = 0;
    bool inside = !(rows & RIM);
    while (rows) {
        unsigned y = (unsigned)__builtin_ctzll(rows);
        uint64_t row = arena->awake[y], rest = row & (row - 1);
        fresh |= row & (~arena->used[y] | RIM);
        *out++ = (unsigned)__builtin_ctzll(row) * STRIP + y * TILE;
        arena->awake[y] = rest;
        rows = rest ? rows : rows & (rows - 1);
    }
    arena->stepped.count = (size_t)(out - arena->stepped.tiles);
    if (!fresh) return inside;
    for (size_t i = 0; i < arena->stepped.count; i++) {
        uint32_t x = arena->stepped.tiles[i] / STRIP, y = arena->stepped.tiles[i] % STRIP / TILE;
        if (!(arena->used[y] >> x & 1)) use_tile(arena, x, y);
    }
    return inside && !(fresh & RIM);
}

/* Which of three tiles side by side are affected by the changes in a byte of the kernel's. */
static uint64_t affected(uint64_t changes) {
    static const uint8_t by_bytes[16] = {0, 3, 2, 3, 2, 3, 2, 3, 6, 7, 6, 7, 6, 7, 6, 7};
    return by_bytes[changes & 15];
}

static void wake_around_changes(lb_arena *arena) {
    uint64_t rows = 0;
    for (size_t i = 0; i < arena->stepped.count; i++) {
        uint32_t x = arena->stepped.tiles[i] / STRIP, y = arena->stepped.tiles[i] % STRIP / TILE;
        uint64_t changes = arena->changes[i] | arena->changes[i] >> 4, anywhere = changes;
        for (int shift = 32; shift >= 8; shift /= 2) anywhere |= anywhere >> shift;
        uint64_t above = affected(changes >> 8), level = affected(anywhere),
                 below = affected(changes >> 48);
        arena->awake[y - 1] |= above << (x - 1);
        arena->awake[y] |= level << (x - 1);
        arena->awake[y + 1] |= below << (x - 1);
        rows |= ((above >> 1 & 1) | (level & 2) | (below << 1 & 4)) << (y - 1);
    }
    arena->awake_rows = rows;
}

static lb_census_batch batch_of(const lb_arena *arena, const uint32_t *tiles, size_t count) {
    return (lb_census_batch){arena->circuits, arena->cells, arena->spare, tiles, count};
}

bool lb_arena_step(lb_arena *arena) {
    if (!list_awake(arena)) return false;
    lb_census_batch batch = batch_of(arena, arena->stepped.tiles, arena->stepped.count);
    arena->kernels->step(&batch, arena->changes);
    arena->spare = arena->cells;
    arena->cells = batch.to;
    wake_around_changes(arena);
    return true;
}

bool lb_arena_find(const lb_arena *arena, lb_rect area, lb_point *cell) {
    area = lb_rect_intersect(area, arena->used_bounds);
    int64_t right = area.x + area.width;
    for (int64_t left = area.x - area.x % TILE; left < right; left += TILE) {
        uint64_t wanted = lb_low_bits(right - left) & ~lb_low_bits(lb_max(area.x - left, 0));
        uint32_t mask = (uint32_t)(wanted << MARGIN), any = 0;
        const uint32_t *words = arena->cells + left / TILE * STRIP + area.y;
        for (int64_t y = 0; y < area.height; y++) any |= words[y];
        if (!(any & mask)) continue;
        int64_t y = 0;
        while (!(words[y] & mask)) y++;
        *cell = (lb_point){left + __builtin_ctz(words[y] & mask) - MARGIN, area.y + y};
        return true;
    }
    return false;
}

uint64_t lb_arena_fingerprint(const lb_arena *arena) {
    uint64_t sum = 0;
    for (size_t i = 0; i < arena->stepped.count; i++) {
        uint64_t hash = arena->stepped.tiles[i], words[TILE / 2];
        memcpy(words, arena->cells + hash, sizeof words);
        for (size_t j = 0; j < LB_COUNT(words); j++)
            hash = (hash ^ hash >> 29) * UINT64_C(0x9e3779b97f4a7c15) + words[j];
        sum += lb_mix64(hash);
    }
    return sum;
}

int64_t lb_arena_population(const lb_arena *arena) {
    int64_t population = 0;
    for (size_t i = 0; i < arena->used_list.count; i++)
        for (size_t y = 0; y < TILE; y++)
            population += __builtin_popcount(arena->cells[arena->used_list.tiles[i] + y]);
    return population;
}

lb_status lb_arena_shape(const lb_arena *arena, lb_shape *shape) {
    lb_rect area = arena->used_bounds;
    for (int64_t y = area.y; y < area.y + area.height; y++)
        for (int64_t x = area.x; x < area.x + area.width; x += TILE)
            LB_TRY(lb_shape_add_word(shape, (lb_point){x - MARGIN, y},
                                     arena->cells[x / TILE * STRIP + y]));
    return LB_OK;
}

void lb_arena_trace(lb_arena *arena) {
    lb_census_batch batch = batch_of(arena, arena->used_list.tiles, arena->used_list.count);
    arena->kernels->trace(&batch);
}

bool lb_arena_step_alone(lb_arena *arena, lb_patch *patch, lb_point *corner) {
    const uint32_t tile = LONE_TILE;
    uint32_t *before = arena->cells + tile, *after = arena->spare + tile, columns = 0, rows = 0;
    for (int y = 0; y < TILE; y++) before[y] = 0;
    for (int y = 0; y < LB_PATCH_SIDE; y++)
        before[MARGIN + y] = (uint32_t)patch->rows[y] << 2 * MARGIN;
    lb_census_batch batch = batch_of(arena, &tile, 1);
    uint64_t changes;
    arena->kernels->step(&batch, &changes);

    for (int y = 0; y < TILE; y++) {
        columns |= after[y];
        rows |= (uint32_t)(after[y] != 0) << y;
    }
    if (columns == 0) return false;
    int left = __builtin_ctz(columns), top = __builtin_ctz(rows);
    if ((columns >> left | rows >> top) >> LB_PATCH_SIDE) return false;
    for (int y = 0; y < LB_PATCH_SIDE; y++) patch->rows[y] = (uint16_t)(after[top + y] >> left);
    *corner = lb_point_add(*corner, (lb_point){left - 2 * MARGIN, top - MARGIN});
    return true;
}
