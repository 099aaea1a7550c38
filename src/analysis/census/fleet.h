/* Spaceships that have been lifted out of an arena, so that they cost nothing as they fly. This is
 * exact: a ship is put back before anything can come near it. */
#ifndef LB_ANALYSIS_CENSUS_FLEET_H
#define LB_ANALYSIS_CENSUS_FLEET_H

#include "analysis/census/catalogue.h"

typedef struct lb_ship {
    lb_species species; /* with its track counted from the arena's corner, at `lifted` */
    int64_t lifted;     /* the generation */
    int64_t age;        /* generations into the current cycle */
    lb_point corner;    /* of its cells at the start of that cycle */
    lb_rect berth;      /* what must be empty during that cycle */
} lb_ship;

enum { LB_MOST_SHIPS = 256 };

typedef struct lb_fleet {
    lb_catalogue *catalogue;
    int64_t generation;
    size_t count;
    lb_ship ships[LB_MOST_SHIPS];
} lb_fleet;

/* Call after each of the arena's steps. Ships are looked for where they enter unused tiles: those
 * in the arena's used list from `first_new_tile` on. */
lb_status lb_fleet_step(lb_fleet *fleet, size_t first_new_tile);

/* Whether no ship will ever come near a tile that has been used. */
bool lb_fleet_has_escaped(const lb_fleet *fleet);

#endif
