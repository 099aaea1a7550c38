#include "analysis/census/island.h"

/* A flood works on 64 columns: the seed's strip, and MARGIN on either side. */
enum { MARGIN = 20, SEED_ROW = LB_PATCH_SIDE + 2 * LB_INFLUENCE };

typedef struct flood {
    uint64_t rows[2 * SEED_ROW + 1];
    int top, bottom, left;
    ptrdiff_t first_word; /* the plane's index for rows[0] */
} flood;

static inline uint64_t read_row(const uint32_t *word) {
    return word[-LB_CENSUS_STRIP_ROWS] >> 8 | (uint64_t)word[0] << 16 |
           (uint64_t)word[LB_CENSUS_STRIP_ROWS] << 40;
}

static inline void flip_row(uint32_t *word, uint64_t cells) {
    word[-LB_CENSUS_STRIP_ROWS] ^= (uint32_t)(cells << 8) & LB_CENSUS_CELLS;
    word[0] ^= (uint32_t)(cells >> 16) & LB_CENSUS_CELLS;
    word[LB_CENSUS_STRIP_ROWS] ^= (uint32_t)(cells >> 40) & LB_CENSUS_CELLS;
}

static inline uint64_t widen(uint64_t cells, int reach) {
    for (int i = 0; i < reach; i++) cells |= cells << 1 | cells >> 1;
    return cells;
}

static inline bool spread(const uint32_t *plane, lb_point seed, int reach, flood *found) {
    *found = (flood){.top = SEED_ROW, .bottom = SEED_ROW};
    found->first_word = seed.x / LB_CENSUS_TILE * LB_CENSUS_STRIP_ROWS + seed.y - SEED_ROW;
    uint64_t *rows = found->rows, grown;
    uint64_t columns = rows[SEED_ROW] = UINT64_C(1) << (MARGIN + seed.x % LB_CENSUS_TILE);
    int top = SEED_ROW, bottom = SEED_ROW;
    do {
        grown = 0;
        for (int y = top - reach; y <= bottom + reach; y++) {
            uint64_t near = 0, alive = read_row(plane + found->first_word + y);
            for (int dy = -reach; dy <= reach; dy++) near |= rows[y + dy];
            uint64_t row = widen(widen(near, reach) & alive, reach) & alive;
            grown |= row ^ rows[y];
            columns |= rows[y] = row;
            top = row && y < top ? y : top;
            bottom = row && y > bottom ? y : bottom;
            if (bottom - top >= LB_PATCH_SIDE) return false;
        }
    } while (grown);
    found->top = top;
    found->bottom = bottom;
    found->left = __builtin_ctzll(columns);
    return columns >> found->left >> LB_PATCH_SIDE == 0;
}

bool lb_island_find(const uint32_t *plane, lb_point seed, lb_island *island) {
    flood found;
    if (!spread(plane, seed, LB_INFLUENCE, &found)) return false;
    for (int y = 0; y < LB_PATCH_SIDE; y++)
        island->patch.rows[y] = (uint16_t)(found.rows[found.top + y] >> found.left);
    island->corner = (lb_point){seed.x - seed.x % LB_CENSUS_TILE - MARGIN + found.left,
                                seed.y - SEED_ROW + found.top};
    return true;
}

bool lb_island_take(uint32_t *outline, const uint32_t *plane, lb_point seed, lb_patch *taken,
                    lb_patch *inside) {
    flood found;
    if (!spread(outline, seed, 1, &found)) return false;
    *taken = *inside = (lb_patch){{0}};
    for (int y = found.top; y <= found.bottom; y++) {
        uint64_t row = found.rows[y], alive = read_row(plane + found.first_word + y);
        flip_row(outline + found.first_word + y, row);
        taken->rows[y - found.top] = (uint16_t)(row >> found.left);
        inside->rows[y - found.top] = (uint16_t)((row & alive) >> found.left);
    }
    return true;
}

lb_status lb_patch_shape(const lb_patch *patch, lb_shape *shape) {
    for (int y = 0; y < LB_PATCH_SIDE; y++)
        LB_TRY(lb_shape_add_word(shape, (lb_point){0, y}, patch->rows[y]));
    return LB_OK;
}
