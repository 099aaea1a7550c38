#include "analysis/census/island.h"

/* An island is looked for in 64 columns: the seed's strip, and MARGIN on either side. */
enum { MARGIN = 20 };

typedef struct box {
    ptrdiff_t seed_word; /* in the plane */
    int top, bottom;     /* counted from the seed's row */
    int left;
    uint64_t columns;
} box;

static inline uint64_t read_row(const uint32_t *word) {
    return word[-LB_CENSUS_STRIP_ROWS] >> 8 | (uint64_t)word[0] << 16 |
           (uint64_t)word[LB_CENSUS_STRIP_ROWS] << 40;
}

static inline void flip_row(uint32_t *word, uint64_t cells) {
    word[-LB_CENSUS_STRIP_ROWS] ^= (uint32_t)(cells << 8) & LB_CENSUS_CELLS;
    word[0] ^= (uint32_t)(cells >> 16) & LB_CENSUS_CELLS;
    word[LB_CENSUS_STRIP_ROWS] ^= (uint32_t)(cells >> 40) & LB_CENSUS_CELLS;
}

static inline bool enclose(const uint32_t *plane, lb_point seed, int moat, box *found) {
    const ptrdiff_t seed_word = seed.x / LB_CENSUS_TILE * LB_CENSUS_STRIP_ROWS + seed.y;
    int left = MARGIN + (int)(seed.x % LB_CENSUS_TILE), right = left, top = 0, bottom = 0;
    for (;;) {
        int first = (int)lb_max(left - moat, 0), old_top = top;
        uint64_t within = lb_low_bits(right + moat + 1) >> first << first, columns = 0;
        for (int y = top - moat; y <= bottom + moat && bottom - top < LB_PATCH_SIDE; y++) {
            uint64_t row = read_row(plane + seed_word + y) & within;
            columns |= row;
            top = row && y < top ? y : top;
            bottom = row && y > bottom ? y : bottom;
        }
        int new_left = __builtin_ctzll(columns), new_right = 63 - __builtin_clzll(columns);
        if (bottom - top >= LB_PATCH_SIDE || new_right - new_left >= LB_PATCH_SIDE) return false;
        *found = (box){seed_word, top, bottom, left, columns};
        if (new_left == left && new_right == right && top == old_top) return true;
        left = new_left;
        right = new_right;
    }
}

bool lb_island_find(const uint32_t *plane, lb_point seed, int moat, lb_island *island) {
    box found;
    if (!enclose(plane, seed, moat, &found)) return false;
    *island = (lb_island){
        .corner = {seed.x - seed.x % LB_CENSUS_TILE - MARGIN + found.left, seed.y + found.top}};
    for (int y = found.top; y <= found.bottom; y++)
        island->patch.rows[y - found.top] =
            (uint16_t)((read_row(plane + found.seed_word + y) & found.columns) >> found.left);
    return true;
}

bool lb_island_take(uint32_t *outline, const uint32_t *plane, lb_point seed, lb_patch *taken,
                    lb_patch *inside) {
    box found;
    if (!enclose(outline, seed, 1, &found)) return false;
    *taken = *inside = (lb_patch){{0}};
    for (int y = found.top; y <= found.bottom; y++) {
        uint64_t row = read_row(outline + found.seed_word + y) & found.columns;
        uint64_t alive = read_row(plane + found.seed_word + y);
        flip_row(outline + found.seed_word + y, row);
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
