#include "kernel/circuit.h"

/* Turns values by number into the terms whose exclusive or, over a number's subsets, gives them. */
static void to_sum_of_products(uint8_t *values, unsigned count) {
    for (unsigned digit = 1; digit < count; digit *= 2)
        for (unsigned i = 0; i < count; i++)
            if (i & digit) values[i] ^= values[i ^ digit];
}

static void init_tables(lb_circuit *circuit, const lb_rule *rule) {
    enum { LEAVES = LB_NEIGHBOURHOODS / 4 };
    for (unsigned i = 0; i < LB_NEIGHBOURHOODS; i++) {
        circuit->leaves[i / 4] |= (uint8_t)(lb_rule_next(rule, i) << i % 4);
        circuit->by_lower_six[i % 64] |= (uint8_t)(lb_rule_next(rule, i) << i / 64);
    }
    for (unsigned i = 0; i < LEAVES; i++) circuit->factors[i] = (uint8_t)(8 * circuit->leaves[i]);
    to_sum_of_products(circuit->factors, LEAVES);
}

static void init_counts(lb_circuit *circuit, unsigned birth, unsigned survival) {
    for (unsigned neighbours = 0; neighbours <= 8; neighbours++) {
        circuit->outcome[0][neighbours] = birth >> neighbours & 1 ? UINT64_MAX : 0;
        circuit->outcome[1][neighbours + 1] = survival >> neighbours & 1 ? UINT64_MAX : 0;
    }
    for (unsigned count = 0; count <= 9; count++)
        for (unsigned state = 0; state <= 1; state++)
            if (circuit->outcome[state][count])
                circuit->terms[count / 2] |= (uint8_t)(1 << (2 * (count % 2) + state));
    for (unsigned pairs = 0; pairs < 3; pairs++)
        circuit->by_pairs[pairs] =
            (uint8_t)(circuit->terms[pairs] | circuit->terms[pairs + 2] << 4);
    to_sum_of_products(circuit->terms, sizeof circuit->terms);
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
