#include "analysis/census/catalogue.h"

#include <string.h>

#include "analysis/ash.h"
#include "analysis/census/island.h"

/* Ships that need more steps than this to repeat are left to fly. */
enum { LONGEST_SHIP_CYCLE = 16 };

static bool same_patches(const lb_patch *a, const lb_patch *b) { return !memcmp(a, b, sizeof *a); }

static lb_species *slot_for(lb_catalogue *catalogue, const lb_patch *cells,
                            const lb_patch *outline) {
    uint64_t words[8], hash = 0;
    memcpy(words, cells, sizeof *cells);
    memcpy(words + 4, outline, sizeof *outline);
    for (unsigned i = 0; i < LB_COUNT(words); i++) hash += words[i] * (lb_mix64(i + 1) | 1);
    return &catalogue->slots[lb_mix64(hash) % LB_CATALOGUE_SIZE];
}

static lb_status list_entries(lb_tally *tally, const lb_tally *objects, lb_species *species) {
    uint32_t count = 0;
    for (size_t i = 0; i < objects->count; i++) {
        size_t entry;
        if (count + objects->items[i].count > LB_MOST_ENTRIES) return LB_OK;
        LB_TRY(lb_tally_find(tally, objects->items[i].code, &entry));
        for (uint64_t n = 0; n < objects->items[i].count; n++)
            species->entries[count++] = (uint32_t)entry;
    }
    species->count = count;
    return LB_OK;
}

/* For cells that are known to repeat within `span` generations. */
static lb_status identify(lb_catalogue *catalogue, int64_t span, lb_species *species) {
    LB_SCOPED(lb_part_release) lb_part whole = {0};
    LB_SCOPED(lb_tally_release) lb_tally objects = {0};
    LB_TRY(lb_patch_shape(&species->cells, &whole.shape));
    LB_TRY(lb_part_examine(catalogue->lab, &whole, span));
    if (whole.cycle.period == 0) return LB_OK;
    LB_TRY(lb_ash_count(catalogue->lab, &(const lb_ash){&whole, 1, 1}, &objects));
    species->track = whole.track;
    return list_entries(catalogue->tally, &objects, species);
}

static lb_status study_ship(lb_catalogue *catalogue, lb_species *species) {
    lb_patch now = species->cells;
    lb_cycle *cycle = &species->cycle;
    for (int step = 1; step <= LONGEST_SHIP_CYCLE; step++) {
        lb_patch before = now;
        if (!lb_hall_step_alone(catalogue->hall, &now, &cycle->offset)) break;
        cycle->period = step * LB_CENSUS_STEP;
        if (same_patches(&now, &species->cells))
            return lb_cycle_moves(*cycle) ? identify(catalogue, cycle->period, species) : LB_OK;
        if (same_patches(&now, &before)) break;
    }
    return LB_OK;
}

/* Within its outline it has the same neighbours alone as in the ash, and so the same future. */
static lb_status study_ash(lb_catalogue *catalogue, lb_species *species) {
    LB_SCOPED_SHAPE outline = {0};
    LB_SCOPED_SHAPE shape = {0};
    LB_SCOPED_SHAPE spare = {0};
    LB_TRY(lb_patch_shape(&species->outline, &outline));
    LB_TRY(lb_patch_shape(&species->cells, &shape));
    for (int generation = 0; generation < LB_CENSUS_STEP; generation++) {
        LB_TRY(lb_shape_step(&catalogue->lab->law, &shape, &spare));
        if (!lb_shape_includes(&outline, &shape, (lb_point){0, 0})) return LB_OK;
    }
    return identify(catalogue, LB_CENSUS_STEP, species);
}

static inline lb_status look_up(lb_catalogue *catalogue, const lb_patch *cells,
                                const lb_patch *outline,
                                lb_status (*study)(lb_catalogue *, lb_species *),
                                const lb_species **species) {
    lb_species *slot = slot_for(catalogue, cells, outline);
    *species = slot;
    if (same_patches(&slot->cells, cells) && same_patches(&slot->outline, outline)) return LB_OK;
    *species = &catalogue->latest;
    catalogue->latest = (lb_species){.cells = *cells, .outline = *outline};
    LB_TRY(study(catalogue, &catalogue->latest));
    /* Passing sparks are many and cheap, and must not push objects out. */
    if (catalogue->latest.count > 0 || slot->count == 0) *slot = catalogue->latest;
    return LB_OK;
}

lb_status lb_catalogue_ship(lb_catalogue *catalogue, const lb_patch *cells,
                            const lb_species **species) {
    return look_up(catalogue, cells, &(const lb_patch){{0}}, study_ship, species);
}

lb_status lb_catalogue_ash(lb_catalogue *catalogue, const lb_patch *cells, const lb_patch *outline,
                           const lb_species **species) {
    return look_up(catalogue, cells, outline, study_ash, species);
}
