/* The edges of strips and tubes. A band may have any size, so its last tile may be cut short, and
 * the frame of a narrow tube may go round it many times. */
#include "engine/sparse/sparse.h"

/* Of a frame that starts at `start` across the band, the cells inside the band. */
static void mask_band(const lb_band *band, int64_t start, uint64_t mask[LB_FRAME_SIDE]) {
    uint64_t inside = lb_low_bits(band->size - start) & ~lb_low_bits(lb_max(-start, 0));
    for (int y = 0; y < LB_FRAME_SIDE; y++) mask[y] = band->across_x ? inside : -(inside >> y & 1);
}

static void read_around_tube(const lb_sparse *sparse, lb_rect area, uint64_t frame[LB_FRAME_SIDE]) {
    const lb_band *band = &sparse->band;
    for (int64_t offset = 0, length; offset < LB_FRAME_SIDE; offset += length) {
        int64_t start = lb_floor_mod((band->across_x ? area.x : area.y) + offset, band->size);
        length = lb_min(LB_FRAME_SIDE - offset, band->size - start);
        if (band->across_x) {
            uint64_t piece[LB_FRAME_SIDE] = {0};
            lb_sparse_copy_out(sparse, (lb_rect){start, area.y, length, area.height}, piece, 1);
            for (int y = 0; y < LB_FRAME_SIDE; y++) frame[y] |= piece[y] << offset;
        } else {
            lb_sparse_copy_out(sparse, (lb_rect){area.x, start, area.width, length}, frame + offset,
                               1);
        }
    }
}

unsigned lb_band_step_tile(const lb_sparse *sparse, const lb_tile_job *job, lb_tile *tile) {
    const lb_band *band = &sparse->band;
    lb_rect own = lb_tile_area(tile);
    lb_rect area = {own.x - LB_TILE_HALO, own.y - LB_TILE_HALO, LB_FRAME_SIDE, LB_FRAME_SIDE};
    uint64_t frame[LB_FRAME_SIDE] = {0}, inside[LB_FRAME_SIDE];
    mask_band(band, band->across_x ? area.x : area.y, inside);
    if (band->wraps)
        read_around_tube(sparse, area, frame);
    else
        lb_sparse_copy_out(sparse, area, frame, 1);
    sparse->kernels->step_frame(job, band->wraps ? NULL : inside, frame);

    uint64_t *next = frame + LB_TILE_HALO, *rows = tile->rows[!sparse->phase];
    for (int y = 0; y < LB_TILE_SIDE; y++) next[y] &= inside[LB_TILE_HALO + y] & LB_TILE_COLUMNS;
    unsigned reach = sparse->kernels->compare(next, rows);
    for (int y = 0; y < LB_TILE_SIDE; y++) rows[y] = next[y];
    return reach;
}

/* The tiles across the band that are within a halo of tile `index`. A halo is narrower than any
 * tile but the last, so it is enough to look at both ends of each. */
static int list_nearby(const lb_band *band, int64_t index, int64_t nearby[5]) {
    int64_t first = index * LB_TILE_SIDE, last = lb_min(first + LB_TILE_SIDE, band->size) - 1;
    const int64_t cells[5] = {first - LB_TILE_HALO, first - 1, first, last + 1,
                              last + LB_TILE_HALO};
    int count = 0;
    for (int i = 0; i < 5; i++) {
        int64_t cell = band->wraps ? lb_floor_mod(cells[i], band->size)
                                   : lb_clamp(cells[i], 0, band->size - 1);
        if (count == 0 || nearby[count - 1] != cell / LB_TILE_SIDE)
            nearby[count++] = cell / LB_TILE_SIDE;
    }
    return count;
}

bool lb_band_wake(lb_sparse *sparse, lb_tile_id id, unsigned reach, lb_tile_state state) {
    lb_tile_map *map = &sparse->map;
    bool across_x = sparse->band.across_x;
    int64_t column = map->tiles[id].column, row = map->tiles[id].row, nearby[5];
    int count = list_nearby(&sparse->band, across_x ? column : row, nearby);
    for (int along = -1; along <= 1; along++) {
        if (!(reach >> (LB_AROUND_SELF + along * (across_x ? 3 : 1)) & 1)) continue;
        for (int i = 0; i < count; i++) {
            lb_tile_id other = across_x ? lb_tile_map_obtain(map, nearby[i], row + along)
                                        : lb_tile_map_obtain(map, column + along, nearby[i]);
            if (!other) return false;
            lb_tile_map_wake(map, other, state);
        }
    }
    return true;
}
