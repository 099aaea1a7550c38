#include "kernel/circuit.h"

static void init_tables(lb_circuit *circuit, const lb_rule *rule) {
    enum { LEAVES = LB_NEIGHBOURHOODS / 4 };
    for (unsigned i = 0; i < LB_NEIGHBOURHOODS; i++) {
        circuit->leaves[i / 4] |= (uint8_t)(lb_rule_next(rule, i) << i % 4);
        circuit->by_lower_six[i % 64] |= (uint8_t)(lb_rule_next(rule, i) << i / 64);
    }
    for (unsigned i = 0; i < LEAVES; i++) circuit->factors[i] = (uint8_t)(8 * circuit->leaves[i]);
    for (unsigned bit = 1; bit < LEAVES; bit *= 2)
        for (unsigned i = 0; i < LEAVES; i++)
            if (i & bit) circuit->factors[i] ^= circuit->factors[i ^ bit];
}

static void init_counts(lb_circuit *circuit, unsigned birth, unsigned survival) {
    for (unsigned neighbours = 0; neighbours <= 8; neighbours++) {
        circuit->outcome[0][neighbours] = birth >> neighbours & 1 ? UINT64_MAX : 0;
        circuit->outcome[1][neighbours + 1] = survival >> neighbours & 1 ? UINT64_MAX : 0;
    }
    for (unsigned pairs = 0; pairs < 3; pairs++)
        for (unsigned i = 0; i < 8; i++)
            if (circuit->outcome[i & 1][(i >> 1 & 1) + 2 * pairs + (i & 4)])
                circuit->by_pairs[pairs] |= (uint8_t)(1 << i);
}

void lb_circuit_init(lb_circuit *circuit, const lb_rule *rule) {
    *circuit = (lb_circuit){.kind = LB_CIRCUIT_TABLE};
    init_tables(circuit, rule);
    unsigned birth, survival;
    if (!lb_rule_is_life_like(rule, &birth, &survival)) return;
    bool is_life = birth == 1U << 3 && survival == (1U << 2 | 1U << 3);
    circuit->kind = is_life ? LB_CIRCUIT_LIFE : LB_CIRCUIT_LIFE_LIKE;
    init_counts(circuit, birth, survival);
}
