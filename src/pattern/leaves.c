#include "pattern/leaves.h"

#include <stdlib.h>

#include "base/arith.h"
#include "base/error.h"

static double count_under(const lb_tree *tree, lb_node node, int level, double *known) {
    if (node == 0 || level == LB_LEAF_LEVEL) return node != 0;
    if (known[node] == 0) {
        const lb_node *children = lb_tree_branch(tree, node);
        for (int i = 0; i < 4; i++) known[node] += count_under(tree, children[i], level - 1, known);
    }
    return known[node];
}

lb_status lb_cells_count_leaves(const lb_cells *cells, double *count, lb_error *error) {
    if (!cells->tree) {
        lb_rect area = cells->raster.area;
        *count = (double)lb_words_for(area.width) * (double)lb_words_for(area.height);
        return LB_OK;
    }
    double *known = calloc(lb_tree_branch_count(cells->tree), sizeof *known);
    if (!known) return lb_fail_memory(error);
    *count = count_under(cells->tree, cells->root.node, cells->root.level, known);
    free(known);
    return LB_OK;
}
