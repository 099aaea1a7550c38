#include "analysis/sweep.h"

#include <string.h>

void lb_law_init(lb_law *law, const lb_rule *rule) {
    *law = (lb_law){0};
    law->phase_count = lb_rule_plane_phases(rule, law->phases);
    for (unsigned symmetry = 0; symmetry < 8; symmetry++)
        law->symmetries |= (unsigned)lb_rule_is_symmetric(rule, symmetry) << symmetry;
    lb_rule life = lb_rule_life();
    law->is_life = memcmp(rule->table, life.table, sizeof life.table) == 0;
}

lb_sweep lb_sweep_start(const lb_shape *shape) {
    return (lb_sweep){.shape = shape, .cell = {0, INT64_MIN / 2}};
}

/* Each cursor follows one of the neighbourhood's three rows through the shape. */
static bool move_to_next_cell(lb_sweep *sweep) {
    const lb_point *cells = sweep->shape->items;
    const lb_point earliest = {sweep->cell.x + 1, sweep->cell.y}, none = {0, INT64_MAX};
    lb_point next = none;
    for (int row = 0; row < 3; row++) {
        size_t at = sweep->cursors[row];
        lb_point corner = {earliest.x - 1, earliest.y - 1 + row};
        while (at < sweep->shape->count && lb_point_precedes(cells[at], corner)) at++;
        sweep->cursors[row] = at;
        if (at == sweep->shape->count) continue;
        lb_point first_to_see_it = {cells[at].x - 1, cells[at].y + 1 - row};
        if (lb_point_precedes(first_to_see_it, next)) next = first_to_see_it;
    }
    sweep->cell = lb_point_precedes(next, earliest) ? earliest : next;
    return next.y != none.y;
}

bool lb_sweep_next(lb_sweep *sweep) {
    if (!move_to_next_cell(sweep)) return false;
    const lb_point *cells = sweep->shape->items;
    unsigned neighbourhood = 0;
    int count = 0;
    for (int row = 0; row < 3; row++) {
        lb_point last = {sweep->cell.x + 1, sweep->cell.y - 1 + row};
        for (size_t at = sweep->cursors[row];
             at < sweep->shape->count && !lb_point_precedes(last, cells[at]); at++) {
            neighbourhood |= 1U << (3 * (2 - row) + (last.x - cells[at].x));
            sweep->live[count++] = (lb_link)at;
        }
    }
    sweep->neighbourhood = neighbourhood;
    sweep->count = count;
    return true;
}

lb_status lb_shape_step(const lb_law *law, lb_shape *shape, lb_shape *spare) {
    spare->count = 0;
    spare->phase = (shape->phase + 1) % law->phase_count;
    for (lb_sweep sweep = lb_sweep_start(shape); lb_sweep_next(&sweep);)
        if (lb_rule_next(&law->phases[shape->phase], sweep.neighbourhood))
            LB_TRY(lb_shape_add(spare, sweep.cell));
    lb_shape_swap(shape, spare);
    return LB_OK;
}
