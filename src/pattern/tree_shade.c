/* A tree's picture, with the pixels snapped to its nodes. */
#include <math.h>
#include <stdlib.h>

#include "base/error.h"
#include "pattern/count.h"
#include "pattern/tree_internal.h"

/* Far below one shade, yet above the 0 that marks a density as not yet known. */
#define FAINTEST 0x1p-100

typedef struct canvas {
    const lb_tree *tree;
    const lb_view *view;
    uint8_t *shades;
    double *densities; /* leaves, then branches */
} canvas;

static double density_of(const canvas *picture, lb_node node, int level) {
    bool leaf = level == LB_LEAF_LEVEL;
    double *known = picture->densities + (leaf ? 0 : lb_tree_leaf_count(picture->tree)) + node;
    if (!node || *known > 0) return *known;
    if (leaf)
        return *known = (double)lb_count_cells(lb_tree_leaf(picture->tree, node), LB_LEAF_SIDE) /
                        (LB_LEAF_SIDE * LB_LEAF_SIDE);
    double sum = 0;
    for (int i = 0; i < 4; i++)
        sum += density_of(picture, lb_tree_quad(picture->tree, node)->nodes[i], level - 1);
    return *known = sum > FAINTEST ? sum / 4 : FAINTEST;
}

/* A node of one pixel, or a root that is smaller than one. */
static void shade_node(void *context, lb_node node, int level, int64_t x, int64_t y) {
    const canvas *picture = context;
    double density = density_of(picture, node, level);
    if (level < picture->view->zoom) density = ldexp(density, 2 * (level - picture->view->zoom));
    picture->shades[y * picture->view->width + x] = lb_shade_of(density);
}

/* A leaf of several pixels. */
static void shade_leaf(void *context, lb_node node, int level, int64_t x, int64_t y) {
    const canvas *picture = context;
    const lb_view *view = picture->view;
    int64_t pixels = INT64_C(1) << (level - view->zoom), block = INT64_C(1) << view->zoom;
    int64_t first = lb_max(0, -x), end = lb_min(pixels, view->width - x);
    double cell_density = 1.0 / (double)(block * block);
    for (int64_t row = lb_max(0, -y); row < lb_min(pixels, view->height - y); row++) {
        const uint64_t *words = lb_tree_leaf(picture->tree, node) + row * block;
        uint64_t counts[LB_LEAF_SIDE];
        memset(counts, 0, (size_t)pixels * sizeof *counts);
        for (int64_t done = 0; done < block; done += LB_BLOCK_ROWS)
            lb_count_blocks(words + done, 1, (size_t)lb_min(block, LB_BLOCK_ROWS), view->zoom,
                            counts);
        lb_shade_counts(counts + first, (size_t)(end - first), cell_density,
                        picture->shades + (y + row) * view->width + x + first);
    }
}

lb_status lb_tree_shade(const lb_cells *cells, const lb_view *view, uint8_t *shades,
                        lb_error *error) {
    canvas picture = {.tree = cells->tree, .view = view};
    picture.shades = shades;
    if (view->zoom >= LB_LEAF_LEVEL) {
        picture.densities = calloc(
            lb_tree_leaf_count(cells->tree) + lb_tree_branch_count(cells->tree), sizeof(double));
        if (!picture.densities) return lb_fail_memory(error);
    }
    lb_tree_visit(cells, &view->x, &view->y, view->zoom, view->width, view->height,
                  picture.densities ? shade_node : shade_leaf, &picture);
    free(picture.densities);
    return LB_OK;
}
