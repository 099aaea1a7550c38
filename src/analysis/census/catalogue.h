/* Remembers what small patches are, so that a census studies each kind of object only once. The
 * answers depend on the patch alone, never on what was asked before. */
#ifndef LB_ANALYSIS_CENSUS_CATALOGUE_H
#define LB_ANALYSIS_CENSUS_CATALOGUE_H

#include "analysis/census/arena.h"
#include "analysis/lab.h"
#include "analysis/tally.h"
#include "analysis/track.h"

enum { LB_MOST_ENTRIES = 7 };

typedef struct lb_species {
    lb_patch cells, outline; /* the question: ships have no outline */
    uint32_t count; /* of objects; if the answer is no it is 0, and the rest means nothing */
    uint32_t entries[LB_MOST_ENTRIES]; /* in the tally */
    lb_cycle cycle; /* these two are for ships; the period is a whole number of steps */
    lb_track track;
} lb_species;

enum { LB_CATALOGUE_SIZE = 1 << 12 };

typedef struct lb_catalogue {
    lb_lab *lab;
    lb_hall *hall;
    lb_tally *tally;
    lb_species latest, slots[LB_CATALOGUE_SIZE];
} lb_catalogue;

/* Whether the cells, left alone, are a few spaceships that fly together. The answer lasts until the
 * next question. */
lb_status lb_catalogue_ship(lb_catalogue *catalogue, const lb_patch *cells,
                            const lb_species **species);

/* Likewise, whether they are a few objects that stay within `outline`. */
lb_status lb_catalogue_ash(lb_catalogue *catalogue, const lb_patch *cells, const lb_patch *outline,
                           const lb_species **species);

#endif
