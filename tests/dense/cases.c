#include "dense/cases.h"

static bool coin(uint64_t *seed) { return random_next(seed) & 1; }

lb_rule random_life_like_rule(uint64_t *seed) {
    lb_rule rule = {.name = "a life-like rule"};
    uint64_t outcomes = random_next(seed);
    for (unsigned i = 0; i < LB_NEIGHBOURHOODS; i++) {
        int outcome = __builtin_popcount(i) + (i & LB_CENTRE_BIT ? 9 : 0);
        rule.table[i / 64] |= (outcomes >> outcome & 1) << i % 64;
    }
    return rule;
}

lb_rule random_table_rule(uint64_t *seed) {
    lb_rule rule = {.name = "a table"};
    for (size_t i = 0; i < LB_COUNT(rule.table); i++) rule.table[i] = random_next(seed);
    return rule;
}

lb_rule random_rule(uint64_t *seed) {
    switch (random_between(seed, 0, 9)) {
    case 0:
    case 1: return random_life_like_rule(seed);
    case 2: return random_table_rule(seed);
    case 3: return config_for("B2-a3/S12-k3").rule;
    case 4: return config_for("B2/S34H").rule;
    default: return lb_rule_life();
    }
}

lb_topology random_topology(uint64_t *seed, lb_border border, int64_t width, int64_t height) {
    if (border == LB_BORDER_SPHERE) width = height = lb_min(width, height);
    lb_topology topology = {.border = border, .width = width, .height = height};
    bool sides = coin(seed);
    topology.twisted_sides = sides && border == LB_BORDER_KLEIN;
    if ((border == LB_BORDER_TORUS || border == LB_BORDER_KLEIN) && coin(seed))
        *(sides ? &topology.shift_y : &topology.shift_x) = random_between(seed, -300, 300);
    assert_ok(lb_topology_normalise(&topology, &error));
    return topology;
}

void randomise_plan(uint64_t *seed, lb_engine_config *config) {
    config->threads = (int)random_between(seed, 1, 5);
    config->tile_width = coin(seed) ? random_between(seed, 1, config->topology.width + 9) : 0;
    config->tile_height = coin(seed) ? random_between(seed, 1, config->topology.height + 9) : 0;
    config->depth = coin(seed) ? (int)random_between(seed, 1, coin(seed) ? 9 : 90) : 0;
    config->flags = random_next(seed) & (LB_NO_PINNING | LB_NO_HUGE_PAGES | LB_NO_CODE_GENERATION);
}

lb_cells soup_for(const lb_engine_config *config, uint64_t seed) {
    return soup_in(lb_topology_grid(&config->topology), 0.4, seed);
}
