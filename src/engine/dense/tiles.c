/* The geometry and sizes that follow from a plan. */
#include <math.h>

#include "base/arith.h"
#include "engine/dense/plan.h"

enum { MAX_CHUNK_ROWS = 128 };

static int64_t round_up(int64_t value, int64_t step) { return lb_ceil_div(value, step) * step; }

static int64_t lines_for(int64_t bits) { return round_up(lb_ceil_div(bits, 64), LB_LINE_WORDS); }

/* The widest tile that leaves room for both halos in so many columns. */
static int64_t room(const lb_plan *plan, int64_t columns) {
    return (columns * plan->vector_bits - 2 * plan->depth) / 64 * 64;
}

static bool is_last(const lb_plan *plan, int64_t width, int64_t columns) {
    return width + 2 * plan->depth <= columns * plan->vector_bits;
}

/* The cheapest way to cover `width` cells with tiles of up to `most` columns: one tile that is wide
 * enough, or a narrower one and then more. Returns the cost and gives the first tile's columns. */
static int64_t cover(const lb_plan *plan, int64_t width, int64_t most, int64_t *columns) {
    int64_t whole = LB_MIN_COLUMNS, rest;
    while (whole < most && !is_last(plan, width, whole)) whole *= 2;
    *columns = whole;
    int64_t half = whole / 2, cost = whole + LB_ROW_COST;
    if (!is_last(plan, width, whole) || half < LB_MIN_COLUMNS || room(plan, half) < plan->depth)
        return cost;
    int64_t split = half + LB_ROW_COST + cover(plan, width - room(plan, half), whole, &rest);
    if (split < cost) *columns = half;
    return lb_min(split, cost);
}

/* Whether a tile that spans the grid, with so many cells to spare, can see to its own ends. */
static bool needs_no_sides(const lb_grid *grid, int64_t spare) {
    if (lb_grid_has_walls(grid)) return spare >= 0;
    if (lb_grid_rows_are_rings(grid)) return spare == 0 || spare >= 2;
    return grid->topology.border == LB_BORDER_REFLECTIVE && spare >= 2;
}

lb_tile lb_plan_column(const lb_plan *plan, int64_t x) {
    int64_t width = plan->grid->topology.width, columns = LB_MIN_COLUMNS;
    while (columns < plan->max_columns && columns * plan->vector_bits < width) columns *= 2;
    int64_t spare = columns * plan->vector_bits - width;
    if (plan->whole_rows && needs_no_sides(plan->grid, spare) && width <= plan->max_width)
        return (lb_tile){.area = {.width = width}, .columns = columns};

    int64_t wanted = lb_min(width - x, plan->max_width);
    cover(plan, wanted, plan->max_columns, &columns);
    while (plan->max_width < LB_MAX_SIDE && columns < LB_MAX_COLUMNS_OF(plan->vector_bits) &&
           !is_last(plan, wanted, columns))
        columns *= 2; /* a width that the user chose is not split further */
    if (!is_last(plan, wanted, columns)) wanted = room(plan, columns);
    return (lb_tile){.area = {.x = x, .width = wanted}, .columns = columns, .has_sides = true};
}

int64_t lb_plan_halo_words(const lb_plan *plan, const lb_tile *tile) {
    int64_t across = tile->columns * plan->vector_bits + (tile->has_sides ? tile->area.height : 0);
    return lines_for(2 * plan->depth * across);
}

int64_t lb_plan_chunk_rows(const lb_plan *plan, int64_t columns) {
    return lb_clamp(plan->chunk_vectors / (columns + LB_GHOSTS), 2, MAX_CHUNK_ROWS) / 2 * 2;
}

int64_t lb_plan_ring_rows(const lb_plan *plan, int64_t columns, int64_t generations) {
    int64_t chunk = lb_plan_chunk_rows(plan, columns);
    return round_up(2 * generations, chunk) + chunk;
}

int64_t lb_plan_fold_rows(const lb_plan *plan) {
    return round_up(lb_ceil_div(plan->grid->topology.height + 2, plan->vector_bits / 64), 2);
}

/* A chunk of packed rows, and the ring with two rows to spare. */
static int64_t scratch_words(const lb_plan *plan, int64_t columns) {
    int64_t rows =
        lb_plan_chunk_rows(plan, columns) + lb_plan_ring_rows(plan, columns, plan->depth) + 2;
    return lines_for(rows * (columns + LB_GHOSTS) * plan->vector_bits);
}

lb_plan_size lb_plan_measure(const lb_plan *plan) {
    const lb_grid *grid = plan->grid;
    int64_t height = grid->topology.height, edges = plan->edge_rows ? 2 : 0;
    int64_t foreign_rows = (grid->open_above + grid->open_below) * plan->depth;
    double bands = (double)(plan->bands + edges);
    lb_plan_size size = {.grid = (double)lines_for((height + foreign_rows) * plan->stride)};
    for (int64_t x = 0; x < grid->topology.width;) {
        lb_tile tile = lb_plan_column(plan, x);
        /* All but the last few columns of a wide grid are alike. */
        int64_t alike = lb_max(1, (grid->topology.width - x) / tile.area.width - LB_MAX_COLUMNS);
        tile.area.height = lb_ceil_div(height, plan->bands + edges);
        size.across += (double)alike;
        size.columns += (double)(alike * tile.columns);
        size.halos +=
            (double)alike * bands * (double)(lb_plan_halo_words(plan, &tile) + LB_LINE_WORDS);
        size.scratch = fmax(size.scratch, (double)scratch_words(plan, tile.columns));
        size.has_sides = tile.has_sides;
        size.copies_ends = lb_plan_copies_ends(plan, &tile);
        x += alike * tile.area.width;
    }
    size.tiles = size.across * bands;
    if (plan->fold.rows)
        size.fold = (double)lines_for((plan->fold.rows + 2) * (plan->fold.columns + LB_GHOSTS) *
                                      plan->vector_bits);
    size.bytes = 8 * (size.grid + size.halos + size.fold + size.scratch * plan->threads) +
                 size.tiles * sizeof(lb_tile);
    return size;
}

/* The first row of a band. The first band is short by as much as the tiles that wait will cost,
 * since the same thread sweeps them. */
static int64_t band_top(const lb_plan *plan, int64_t band) {
    int64_t edge = plan->edge_rows, height = plan->grid->topology.height - 2 * edge;
    if (band == plan->bands) return edge + height;
    int64_t top = plan->tile_height ? band * plan->tile_height
                                    : band * (height + 4 * edge) / plan->bands - 4 * edge;
    return edge + lb_clamp(round_up(top, lb_plan_grain(plan)), 0, height);
}

/* Adds a row of tiles, spread over the positions from `start` to `start` + `share`. */
static lb_tile *add_band(const lb_plan *plan, lb_tile *tile, int64_t top, int64_t bottom,
                         double start, double share) {
    int64_t width = plan->grid->topology.width;
    for (int64_t x = 0; top < bottom && x < width; x += tile++->area.width) {
        *tile = lb_plan_column(plan, x);
        tile->area.y = top;
        tile->area.height = bottom - top;
        tile->waits = share == 0;
        tile->position =
            start + share * ((double)x + 0.5 * (double)tile->area.width) / (double)width;
    }
    return tile;
}

size_t lb_plan_tiles(const lb_plan *plan, lb_tile *tiles) {
    int64_t height = plan->grid->topology.height;
    double share = 1 / (double)plan->bands;
    lb_tile *end = add_band(plan, tiles, 0, plan->edge_rows, 0, 0);
    end = add_band(plan, end, height - plan->edge_rows, height, 0, 0);
    for (int64_t band = 0; band < plan->bands; band++)
        end = add_band(plan, end, band_top(plan, band), band_top(plan, band + 1),
                       (double)band * share, share);
    tiles->position = 0; /* the calling thread reports progress, so it must have work */
    return (size_t)(end - tiles);
}
