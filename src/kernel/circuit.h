/* A rule in the form that kernels evaluate. */
#ifndef LB_KERNEL_CIRCUIT_H
#define LB_KERNEL_CIRCUIT_H

#include "rule/rule.h"

/* Cheapest first. Kernels are specialised on this, outside their loops. */
typedef enum lb_circuit_kind {
    LB_CIRCUIT_LIFE,      /* B3/S23 */
    LB_CIRCUIT_LIFE_LIKE, /* the cell and its neighbour count decide */
    LB_CIRCUIT_TABLE      /* anything else */
} lb_circuit_kind;

typedef struct lb_circuit {
    lb_circuit_kind kind;
    /* Life-like: all ones or all zeros, by the cell's state and the live cells in its 3x3 block. */
    uint64_t outcome[2][10];
    /* Life-like, where the block's count is odd + 2 * pairs + 4 * four: by 0 to 2 pairs, the truth
     * table over 4 * four + 2 * odd + the cell's state. */
    uint8_t by_pairs[3];
    /* Life-like as an exclusive or of products. Term n is a truth table over 2 * odd + the state,
     * and counts where the block's number of pairs, 0 to 4, has all the binary digits of n. */
    uint8_t terms[5];
    /* Any rule: by a neighbourhood's lower six bits, the truth table over its upper three. */
    uint8_t by_lower_six[64];
    /* Any rule as an exclusive or of products: by the set of upper seven bits that make a product,
     * the truth table of its factor over the last two, times 8. */
    uint8_t factors[LB_NEIGHBOURHOODS / 4];
    /* Any rule: by a neighbourhood's upper seven bits, the truth table over its last two. */
    uint8_t leaves[LB_NEIGHBOURHOODS / 4];
    struct lb_generated_code *code; /* NULL unless kernel/jit/life_like.h has made some */
} lb_circuit;

void lb_circuit_init(lb_circuit *circuit, const lb_rule *rule);

#endif
