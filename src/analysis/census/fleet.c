#include "analysis/census/fleet.h"

#include <string.h>

#include "analysis/census/island.h"

/* A cell further than this from a ship cannot influence it within a step. */
enum { CLEARANCE = LB_CENSUS_STEP - 1 + LB_INFLUENCE };

/* Ships closer than this would intrude on each other, so they are lifted as one. */
enum { MOAT = CLEARANCE + 2 };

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
    lb_arena *arena = fleet->arena;
    lb_island island;
    const lb_species *species;
    if (fleet->count == LB_MOST_SHIPS || !lb_island_find(arena->cells, seed, MOAT, &island))
        return LB_OK;
    LB_TRY(lb_catalogue_ship(fleet->catalogue, &island.patch, &species));
    if (species->count == 0) return LB_OK;

    lb_ship *ship = &fleet->ships[fleet->count];
    *ship = (lb_ship){.species = *species, .lifted = fleet->generation, .corner = island.corner};
    ship->species.track = lb_track_moved(species->track, island.corner);
    if (may_meet_fleet(fleet, &ship->species.track)) return LB_OK;
    ship->berth = inflate(lb_track_sweep(&ship->species.track, species->cycle.period), CLEARANCE);
    lb_arena_flip(arena, &island.patch, island.corner);
    fleet->count++;
    return LB_OK;
}

/* How far it has come in whole cycles. Its age in the current one is the remainder. */
static lb_point travel(const lb_fleet *fleet, const lb_ship *ship) {
    lb_cycle cycle = ship->species.cycle;
    int64_t cycles = (fleet->generation - ship->lifted) / cycle.period;
    return (lb_point){cycles * cycle.offset.x, cycles * cycle.offset.y};
}

static void put_back(lb_fleet *fleet, lb_ship *ship) {
    lb_point corner = lb_point_add(ship->corner, travel(fleet, ship));
    int64_t age = (fleet->generation - ship->lifted) % ship->species.cycle.period;
    for (; age > 0; age -= LB_CENSUS_STEP)
        lb_hall_step_alone(fleet->catalogue->hall, &ship->species.cells, &corner);
    lb_arena_flip(fleet->arena, &ship->species.cells, corner);
    *ship = fleet->ships[--fleet->count];
}

static bool has_escaped(const lb_fleet *fleet, const lb_ship *ship) {
    lb_track track = track_now(fleet, ship);
    lb_track used = lb_track_still(inflate(fleet->arena->used_bounds, LB_CENSUS_STEP));
    return !lb_tracks_may_meet(&track, &used);
}

static void keep_berths_clear(lb_fleet *fleet) {
    for (size_t i = 0; i < fleet->watched;) {
        lb_ship *ship = &fleet->ships[i];
        lb_point moved = travel(fleet, ship);
        lb_rect berth = ship->berth;
        berth.x += moved.x;
        berth.y += moved.y;
        bool outside = lb_rect_is_empty(lb_rect_intersect(berth, fleet->arena->used_bounds));
        if (outside && has_escaped(fleet, ship)) {
            lb_ship escaped = *ship;
            *ship = fleet->ships[--fleet->watched];
            fleet->ships[fleet->watched] = escaped;
        } else if (outside || lb_arena_is_empty(fleet->arena, berth)) {
            i++;
        } else {
            /* It may now intrude on one that was found clear. */
            put_back(fleet, ship);
            fleet->watched = fleet->count;
            i = 0;
        }
    }
}

lb_status lb_fleet_keep_watch(lb_fleet *fleet) {
    const lb_arena *arena = fleet->arena;
    if (arena->overflowed) return LB_OK;
    size_t count = fleet->count;
    for (size_t i = arena->used_before, end = arena->used_count; i < end; i++) {
        lb_point corner = lb_tile_corner(arena->used_tiles[i]), seed;
        lb_rect tile = {corner.x, corner.y, LB_CENSUS_TILE, LB_CENSUS_TILE};
        if (lb_arena_find(arena, inflate(tile, LB_CENSUS_STEP), &seed))
            LB_TRY(try_lifting(fleet, seed));
    }
    if (fleet->count != count ||
        memcmp(&fleet->escaped_from, &arena->used_bounds, sizeof(lb_rect)) != 0)
        fleet->watched = fleet->count;
    fleet->escaped_from = arena->used_bounds;
    keep_berths_clear(fleet);
    return LB_OK;
}
