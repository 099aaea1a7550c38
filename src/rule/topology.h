/* The shape of a universe, and what lies beyond its edges. */
#ifndef LB_RULE_TOPOLOGY_H
#define LB_RULE_TOPOLOGY_H

#include <lifebench/lifebench.h>
#include <stdbool.h>

/* Snapshots store these values. */
typedef enum lb_border {
    LB_BORDER_NONE = 0, /* the plane */
    LB_BORDER_TORUS = 1,
    LB_BORDER_DEAD = 2,
    LB_BORDER_ALIVE = 3,
    LB_BORDER_REFLECTIVE = 4, /* an outside cell copies the nearest inside one */
    LB_BORDER_KLEIN = 5,
    LB_BORDER_CROSS_SURFACE = 6,
    LB_BORDER_SPHERE = 7
} lb_border;

/* Zeroed, it is the plane. */
typedef struct lb_topology {
    lb_border border;
    int64_t width, height; /* one of them is 0 in a tube (torus) or a strip (dead) */
    int64_t shift_x;       /* Golly's :Tw+s,h and :Kw*+1,h, applied across the top and bottom */
    int64_t shift_y;       /* :Tw,h+s and :Kw,h*+1, applied across the sides */
    bool twisted_sides;    /* Klein bottle: :Kw,h* mirrors y at the sides; :Kw*,h mirrors x */
} lb_topology;

typedef struct lb_suffix {
    char text[64];
} lb_suffix;

static inline bool lb_topology_is_finite(const lb_topology *topology) {
    return topology->width > 0 && topology->height > 0;
}

/* The grid's cells; a side is 0 where it is unbounded. */
static inline lb_rect lb_topology_grid(const lb_topology *topology) {
    return (lb_rect){-(topology->width / 2), -(topology->height / 2), topology->width,
                     topology->height};
}

/* Reads what follows a rule's colon, such as "T70+5,70". */
lb_status lb_topology_parse(const char *suffix, lb_topology *topology, lb_error *error);

/* Refuses what cannot exist (a sphere that is not square, a side past LB_MAX_SIDE, ...), and
 * reduces the shifts to Golly's canonical form, dropping those that the border does not have. */
lb_status lb_topology_normalise(lb_topology *topology, lb_error *error);

/* ":T70,70", or empty for the plane. Alive and reflective borders, which Golly lacks, give ":P". */
lb_suffix lb_topology_suffix(const lb_topology *topology);

/* A border's name or one of its aliases, in any letter case. */
lb_status lb_border_parse(const char *name, lb_border *border, lb_error *error);
const char *lb_border_name(lb_border border);

#endif
