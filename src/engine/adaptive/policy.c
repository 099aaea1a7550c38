#include "engine/adaptive/policy.h"

#include <math.h>

/* Rough costs, which matter only until something has been timed. */
static const double STEP_A_LEAF = 25e-9, EXPAND_A_LEAF = 1e-6, HASH_A_LEAF = 2e-6;

static const double SHORTEST_SLICE = 2e-4, SHORTEST_TRIAL = 1e-3;

void lb_policy_see_pattern(lb_policy *policy, double leaves, double distinct_leaves) {
    policy->sparse_pace = policy->leaves > 0 && policy->engine == LB_HASHLIFE
                              ? policy->sparse_pace * (leaves + 1) / policy->leaves
                              : fmax(policy->sparse_pace, !policy->started * leaves * STEP_A_LEAF);
    policy->leaves = leaves + 1;
    policy->distinct_leaves = distinct_leaves;
}

static double expansion_cost(const lb_policy *policy) { return policy->leaves * EXPAND_A_LEAF; }

/* The debt that HashLife may run up in all: between the time spent, which is certain, and the time
 * to come, which is a guess. */
static double allowance(const lb_policy *policy, double generations_left) {
    double horizon = fmax(generations_left, policy->generations);
    double spent = fmax(policy->elapsed - policy->wasted - policy->debt, expansion_cost(policy));
    return 0.5 * sqrt(spent * policy->sparse_pace * horizon);
}

lb_plan lb_policy_plan(const lb_policy *policy, double generations_left) {
    double credit = allowance(policy, generations_left) - policy->wasted;
    double slice = fmax(SHORTEST_SLICE, policy->stint / 2);
    if (!policy->started || policy->engine == LB_SPARSE) {
        double trial = SHORTEST_TRIAL + policy->wasted + 4 * policy->distinct_leaves * HASH_A_LEAF;
        if (!policy->started) credit += expansion_cost(policy);
        return (lb_plan){.engine = credit > trial ? LB_HASHLIFE : LB_SPARSE, .seconds = slice};
    }
    if (policy->debt > credit + expansion_cost(policy))
        return (lb_plan){.engine = LB_SPARSE, .seconds = SHORTEST_SLICE};
    return (lb_plan){
        .engine = LB_HASHLIFE, .seconds = slice, .probe = policy->stint >= policy->next_probe};
}

void lb_policy_note_switch(lb_policy *policy, lb_plane_engine engine, double seconds) {
    policy->wasted += policy->debt + (policy->started && engine == LB_SPARSE ? seconds : 0);
    policy->debt = engine == LB_HASHLIFE ? seconds : 0;
    policy->engine = engine;
    policy->started = true;
    policy->elapsed += seconds;
    policy->stint = 0;
    policy->next_probe = 10 * (SHORTEST_TRIAL + seconds);
}

void lb_policy_note_run(lb_policy *policy, double generations, double seconds) {
    policy->generations += generations;
    policy->elapsed += seconds;
    policy->stint += seconds;
    if (policy->engine == LB_HASHLIFE)
        policy->debt = fmax(0, policy->debt + seconds - generations * policy->sparse_pace);
    else if (generations > 0)
        policy->sparse_pace = seconds / generations;
}

bool lb_policy_affords_probe(const lb_policy *policy) {
    return 20 * expansion_cost(policy) < policy->stint;
}

void lb_policy_note_probe(lb_policy *policy, double pace, double seconds) {
    if (pace > 0) policy->sparse_pace = pace;
    policy->next_probe = 2 * policy->stint + 20 * seconds;
}
