#include "analysis/census/fast_path.h"

#include <string.h>

#include "analysis/ash.h"
#include "analysis/census/fleet.h"
#include "analysis/census/island.h"

enum {
    CHECK_INTERVAL = 120, /* generations: a multiple of the commonest periods */
    CHECKS_REMEMBERED = 64,
    MOST_OBJECTS = 4096
};

struct lb_fast_path {
    lb_arena arena;
    lb_catalogue catalogue;
    lb_fleet fleet;
    uint64_t fingerprints[CHECKS_REMEMBERED];
    uint32_t entries[MOST_OBJECTS];
};

lb_fast_path *lb_fast_path_create(lb_lab *lab, const lb_census_kernels *kernels, lb_tally *tally) {
    lb_fast_path *path = calloc(1, sizeof *path);
    if (!path) return NULL;
    lb_arena_init(&path->arena, &lab->law, kernels);
    path->catalogue.lab = lab;
    path->catalogue.arena = &path->arena;
    path->catalogue.tally = tally;
    path->fleet.catalogue = &path->catalogue;
    return path;
}

/* Takes the islands that start in one tile, while each is an object that the catalogue knows. */
static lb_status take_islands(lb_fast_path *path, uint32_t tile, size_t *count, bool *known) {
    lb_arena *arena = &path->arena;
    const uint32_t *outlines = arena->spare + tile;
    uint32_t any = 0;
    for (int y = 0; y < LB_CENSUS_TILE; y++) any |= outlines[y];
    for (int y = 0; y < LB_CENSUS_TILE && any && *known; y++) {
        while (outlines[y] && *known) {
            lb_point within = {__builtin_ctz(outlines[y]) - LB_CENSUS_STEP, y};
            lb_patch outline, cells;
            const lb_species *species;
            *known = *count < MOST_OBJECTS &&
                     lb_island_take(arena->spare, arena->cells,
                                    lb_point_add(lb_tile_corner(tile), within), &outline, &cells);
            if (!*known) break;
            LB_TRY(lb_catalogue_ash(&path->catalogue, &cells, &outline, &species));
            path->entries[(*count)++] = species->entry;
            *known = species->is_object;
        }
    }
    return LB_OK;
}

/* For an arena that is asleep. Counts all or nothing. */
static lb_status count_islands(lb_fast_path *path, uint64_t index, bool *counted) {
    const lb_tile_list *used = &path->arena.used_list;
    size_t count = 0;
    *counted = true;
    lb_arena_trace(&path->arena);
    for (size_t i = 0; i < used->count && *counted; i++)
        LB_TRY(take_islands(path, used->tiles[i], &count, counted));
    for (size_t i = 0; i < count && *counted; i++)
        lb_tally_count(path->catalogue.tally, path->entries[i], 1, index);
    return LB_OK;
}

static lb_status count_cell_by_cell(lb_fast_path *path, uint64_t index, int64_t period,
                                    bool *counted) {
    lb_lab *lab = path->catalogue.lab;
    LB_SCOPED_SHAPE shape = {0};
    LB_SCOPED_ASH ash = {0};
    LB_SCOPED(lb_tally_release) lb_tally objects = {0};
    lb_cycle whole;
    LB_TRY(lb_arena_shape(&path->arena, &shape));
    LB_TRY(lb_ash_resolve(lab, &shape, period, &ash, counted));
    /* A ship that stayed in the arena might yet meet one of the fleet. */
    *counted = *counted && lb_ash_cycle(&ash, &whole) && !lb_cycle_moves(whole);
    if (!*counted) return LB_OK;
    LB_TRY(lb_ash_count(lab, &ash, &objects));
    return lb_tally_merge(path->catalogue.tally, &objects, index);
}

/* Remembers the arena's fingerprint, and returns how many generations ago it last had it, or 0. */
static int64_t suspected_period(lb_fast_path *path) {
    int64_t check = path->fleet.generation / CHECK_INTERVAL, ago = 1;
    int64_t remembered = lb_min(check - 1, CHECKS_REMEMBERED);
    uint64_t fingerprint = lb_arena_fingerprint(&path->arena);
    while (ago <= remembered &&
           path->fingerprints[(check - ago) % CHECKS_REMEMBERED] != fingerprint)
        ago++;
    path->fingerprints[check % CHECKS_REMEMBERED] = fingerprint;
    return ago <= remembered ? ago * CHECK_INTERVAL : 0;
}

static bool is_too_populous(const lb_arena *arena, int64_t limit) {
    return (int64_t)arena->used_list.count * LB_CENSUS_TILE * LB_CENSUS_TILE / 8 > limit &&
           lb_arena_population(arena) > limit;
}

/* Steps until the arena seems to repeat with `period`, or else leaves that 0. */
static lb_status run_soup(lb_fast_path *path, lb_verdict *verdict, int64_t *settled_by,
                          int64_t *period) {
    lb_arena *arena = &path->arena;
    lb_fleet *fleet = &path->fleet;
    const lb_lab *lab = path->catalogue.lab;
    for (int64_t next_check = CHECK_INTERVAL; fleet->generation + LB_CENSUS_STEP <= lab->budget;) {
        size_t used = arena->used_list.count;
        bool asleep = lb_arena_is_asleep(arena);
        if (asleep && lb_fleet_has_escaped(fleet)) {
            *period = LB_CENSUS_STEP;
            break;
        }
        if (!lb_arena_step(arena)) break;
        LB_TRY(lb_fleet_step(fleet, used));
        if (!asleep) *settled_by = fleet->generation;
        if (fleet->generation < next_check) continue;
        next_check += CHECK_INTERVAL;
        LB_TRY(lb_lab_poll(lab));
        if (is_too_populous(arena, lab->max_population)) {
            *verdict = LB_SOUP_TOO_POPULOUS;
            break;
        }
        int64_t suspected = suspected_period(path);
        if (suspected && lb_fleet_has_escaped(fleet)) {
            *period = suspected;
            break;
        }
    }
    return LB_OK;
}

lb_status lb_fast_path_run(lb_fast_path *path, const lb_patch *soup, uint64_t index,
                           lb_verdict *verdict, int64_t *settled_by) {
    int64_t period = 0;
    bool counted = false;
    *verdict = LB_SOUP_UNDECIDED;
    *settled_by = path->fleet.generation = 0;
    path->fleet.count = 0;
    lb_arena_start(&path->arena, soup);
    LB_TRY(run_soup(path, verdict, settled_by, &period));
    if (period == 0) return LB_OK;
    if (lb_arena_is_asleep(&path->arena)) LB_TRY(count_islands(path, index, &counted));
    if (!counted) LB_TRY(count_cell_by_cell(path, index, period, &counted));
    if (!counted) return LB_OK;
    for (size_t i = 0; i < path->fleet.count; i++)
        lb_tally_count(path->catalogue.tally, path->fleet.ships[i].species.entry, 1, index);
    *verdict = LB_SOUP_SETTLED;
    return LB_OK;
}
