/* When to run which engine. Pure arithmetic on what has been timed so far.
 *
 * The sparse engine is predictable: its pace now says what the rest of the run will cost. HashLife
 * is not: it may crawl, then leap to the end. So the sparse pace is the standard, and HashLife runs
 * on credit. It falls into debt by the time that it takes beyond what the sparse engine would have,
 * and is dropped when the debt passes an allowance that grows with the stakes. */
#ifndef LB_ENGINE_ADAPTIVE_POLICY_H
#define LB_ENGINE_ADAPTIVE_POLICY_H

#include <stdbool.h>

typedef enum lb_plane_engine { LB_SPARSE, LB_HASHLIFE } lb_plane_engine;

/* Times are in seconds. */
typedef struct lb_policy {
    lb_plane_engine engine; /* the one at work, or that would be */
    bool started;
    double leaves, distinct_leaves; /* of the pattern, when it was last seen as a tree */
    double sparse_pace;             /* seconds a generation */
    double generations;             /* made so far */
    double elapsed;
    double stint;      /* of `elapsed`, since the last switch */
    double debt;       /* of HashLife's present stint */
    double wasted;     /* the debts of its earlier stints */
    double next_probe; /* the `stint` at which to time the sparse engine again */
} lb_policy;

typedef struct lb_plan {
    lb_plane_engine engine;
    double seconds; /* to run it before asking again */
    bool probe;     /* instead, time the sparse engine on a copy and ask again */
} lb_plan;

/* Notes the size of the pattern: its 64x64 squares with a live cell, and how many of them differ.
 */
void lb_policy_see_pattern(lb_policy *policy, double leaves, double distinct_leaves);

lb_plan lb_policy_plan(const lb_policy *policy, double generations_left);

void lb_policy_note_switch(lb_policy *policy, lb_plane_engine engine, double seconds);
void lb_policy_note_run(lb_policy *policy, double generations, double seconds);

/* Whether a probe of the pattern last seen would take only a small share of the time. */
bool lb_policy_affords_probe(const lb_policy *policy);

/* `pace` is 0 if the sparse engine was not timed after all. */
void lb_policy_note_probe(lb_policy *policy, double pace, double seconds);

#endif
