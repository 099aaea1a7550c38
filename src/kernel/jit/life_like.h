/* Machine code for one life-like rule. An AVX-512 ternary instruction holds its truth table, so
 * code written for the rule needs 13 operations a cell and no branches. */
#ifndef LB_KERNEL_JIT_LIFE_LIKE_H
#define LB_KERNEL_JIT_LIFE_LIKE_H

#include "kernel/circuit.h"
#include "kernel/isa.h"

/* Sets `circuit->code` if the rule and instruction set suit it, and the system grants executable
 * memory. Otherwise it stays NULL, and the kernels do without. No page is ever both writable and
 * executable. */
void lb_circuit_generate(lb_circuit *circuit, lb_isa isa);

/* Frees that code, if there is any. */
void lb_circuit_release(lb_circuit *circuit);

#endif
