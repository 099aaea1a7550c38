/* When to run which engine: pure arithmetic on what has been timed so far, in seconds.
 *
 * The sparse engine is predictable: its pace now says what the rest of the run will cost. HashLife
 * is not: it may crawl, then leap to the end. So the sparse pace is the standard, and HashLife runs
 * on credit. It falls into debt by the time that it takes beyond what the sparse engine would have,
 * and all its debts together may reach a fixed share of the sparse engine's time for the run. */
#ifndef LB_ENGINE_ADAPTIVE_POLICY_H
#define LB_ENGINE_ADAPTIVE_POLICY_H

#include <stdbool.h>

typedef enum lb_plane_engine { LB_SPARSE, LB_HASHLIFE } lb_plane_engine;

/* No tile sleeps during the sparse engine's first generations, so those are not its pace. */
enum { LB_WARM_UP_GENERATIONS = 16 };

/* Zeroed, it has seen nothing. */
typedef struct lb_policy {
    bool started;
    lb_plane_engine engine;         /* the one at work */
    double leaves, distinct_leaves; /* of the pattern, when it was last seen as a tree */
    double sparse_pace;             /* a generation's time: a guess from `leaves` until timed */
    double elapsed;
    double wasted; /* by HashLife's earlier stints */

    /* The present stint. */
    double stint;
    double debt;
    int slices;
    double last_generations, last_seconds; /* of its latest slice */
    double since_probe;
} lb_policy;

typedef struct lb_next_slice {
    lb_plane_engine engine;
    double seconds; /* the longest to run before asking again */
    bool stepwise;  /* HashLife is on trial, and is to be judged after one step */
} lb_next_slice;

/* `horizon` is the number of generations that are expected still to come. */
lb_next_slice lb_policy_plan(const lb_policy *policy, double horizon);

/* Whether to look at the cells, before planning HashLife's next slice. */
bool lb_policy_wants_probe(const lb_policy *policy, double horizon);

/* The pattern's 64x64 squares with a live cell, and how many of them differ. */
void lb_policy_note_pattern(lb_policy *policy, double leaves, double distinct_leaves);

/* Whether timing the sparse engine on that pattern would be quick enough. */
bool lb_policy_affords_timing(const lb_policy *policy);

/* `sparse_pace` is 0 if it was not timed. */
void lb_policy_note_probe(lb_policy *policy, double sparse_pace);

void lb_policy_note_switch(lb_policy *policy, lb_plane_engine engine, double seconds);
/* Short spells of work are noisy, so they are added together until they make a slice. The latest
 * spell made `generations`; with those before it, it took `seconds`. */
bool lb_policy_makes_slice(const lb_policy *policy, double generations, double seconds);
void lb_policy_note_slice(lb_policy *policy, double generations, double seconds);

#endif
