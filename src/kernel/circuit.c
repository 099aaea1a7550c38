#include "kernel/circuit.h"

void lb_circuit_init(lb_circuit *circuit, const lb_rule *rule) {
    *circuit = (lb_circuit){.kind = LB_CIRCUIT_TABLE};
    for (unsigned i = 0; i < LB_NEIGHBOURHOODS / 4; i++)
        circuit->leaves[i] = rule->table[i / 16] >> 4 * (i % 16) & 15;

    unsigned birth, survival;
    if (!lb_rule_is_life_like(rule, &birth, &survival)) return;
    bool is_life = birth == 1U << 3 && survival == (1U << 2 | 1U << 3);
    circuit->kind = is_life ? LB_CIRCUIT_LIFE : LB_CIRCUIT_LIFE_LIKE;
    for (unsigned neighbours = 0; neighbours <= 8; neighbours++) {
        circuit->outcome[0][neighbours] = birth >> neighbours & 1 ? UINT64_MAX : 0;
        circuit->outcome[1][neighbours + 1] = survival >> neighbours & 1 ? UINT64_MAX : 0;
    }
}
