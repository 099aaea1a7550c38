#include "analysis/census/fleet.h"

#include "analysis/census/island.h"

/* A cell further than this from a ship cannot influence it within a step. */
enum { CLEARANCE = LB_CENSUS_STEP - 1 + LB_INFLUENCE };

static lb_rect inflate(lb_rect rect, int64_t margin) {
    return (lb_rect){rect.x - margin, rect.y - margin, rect.width + 2 * margin,
                     rect.height + 2 * margin};
}

static lb_track track_now(const lb_fleet *fleet, const lb_ship *ship) {
    return lb_track_after(ship->species.track, fleet->generation - ship->lifted);
}

static bool may_meet_fleet(const lb_fleet *fleet, const lb_track *track) {
    for (size_t i = 0; i < fleet->count; i++) {
        lb_track other = track_now(fleet, &fleet->ships[i]);
        if (lb_tracks_may_meet(track, &other)) return true;
    }
    return false;
}

/* Lifts the cells around `seed`, if they are a ship that will stay clear of the others. */
static lb_status try_lifting(lb_fleet *fleet, lb_point seed) {
    lb_arena *arena = fleet->catalogue->arena;
    lb_island island;
    const lb_species *species;
    if (fleet->count == LB_MOST_SHIPS || !lb_island_find(arena->cells, seed, &island)) return LB_OK;
    LB_TRY(lb_catalogue_ship(fleet->catalogue, &island.patch, &species));
    if (!species->is_object) return LB_OK;

    lb_ship *ship = &fleet->ships[fleet->count];
    *ship = (lb_ship){.species = *species, .lifted = fleet->generation, .corner = island.corner};
    ship->species.track = lb_track_moved(species->track, island.corner);
    if (may_meet_fleet(fleet, &ship->species.track)) return LB_OK;
    ship->berth = inflate(lb_track_sweep(&ship->species.track, species->cycle.period), CLEARANCE);
    lb_arena_flip(arena, &island.patch, island.corner);
    fleet->count++;
    return LB_OK;
}

static void put_back(lb_fleet *fleet, lb_ship *ship) {
    lb_arena *arena = fleet->catalogue->arena;
    for (int64_t age = 0; age < ship->age; age += LB_CENSUS_STEP)
        lb_arena_step_alone(arena, &ship->species.cells, &ship->corner);
    lb_arena_flip(arena, &ship->species.cells, ship->corner);
    *ship = fleet->ships[--fleet->count];
}

/* What crowds a ship is often another one flying beside it, so that is lifted too if it can be. */
static lb_status keep_berths_clear(lb_fleet *fleet) {
    const lb_arena *arena = fleet->catalogue->arena;
    bool may_lift = true;
    for (size_t i = 0; i < fleet->count;) {
        lb_ship *ship = &fleet->ships[i];
        lb_point intruder;
        if (lb_rect_is_empty(lb_rect_intersect(ship->berth, arena->used_bounds)) ||
            !lb_arena_find(arena, ship->berth, &intruder)) {
            i++;
            continue;
        }
        size_t count = fleet->count;
        if (may_lift) LB_TRY(try_lifting(fleet, intruder));
        if (fleet->count > count) continue;
        put_back(fleet, ship);
        may_lift = false;
        i = 0;
    }
    return LB_OK;
}

lb_status lb_fleet_step(lb_fleet *fleet, size_t first_new_tile) {
    const lb_arena *arena = fleet->catalogue->arena;
    fleet->generation += LB_CENSUS_STEP;
    for (size_t i = 0; i < fleet->count; i++) {
        lb_ship *ship = &fleet->ships[i];
        lb_cycle cycle = ship->species.cycle;
        ship->age += LB_CENSUS_STEP;
        if (ship->age < cycle.period) continue;
        ship->age = 0;
        ship->corner = lb_point_add(ship->corner, cycle.offset);
        ship->berth.x += cycle.offset.x;
        ship->berth.y += cycle.offset.y;
    }
    for (size_t i = first_new_tile, end = arena->used_list.count; i < end; i++) {
        lb_point corner = lb_tile_corner(arena->used_list.tiles[i]), seed;
        lb_rect tile = {corner.x, corner.y, LB_CENSUS_TILE, LB_CENSUS_TILE};
        if (lb_arena_find(arena, inflate(tile, LB_CENSUS_STEP), &seed))
            LB_TRY(try_lifting(fleet, seed));
    }
    return keep_berths_clear(fleet);
}

bool lb_fleet_has_escaped(const lb_fleet *fleet) {
    lb_track used = lb_track_still(fleet->catalogue->arena->used_bounds);
    return !may_meet_fleet(fleet, &used);
}
