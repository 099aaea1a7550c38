/* Turns a straight line of vector logic into an AVX-512 loop.
 *
 * The function made is void f(void *at, size_t turns). Each turn runs the line, whose loads and
 * stores count vectors from `at`, and then moves `at` on. */
#ifndef LB_KERNEL_JIT_ASSEMBLER_H
#define LB_KERNEL_JIT_ASSEMBLER_H

#include <stddef.h>
#include <stdint.h>

/* The result of an operation: its number in the line. */
typedef int lb_value;

typedef enum lb_opcode { LB_OP_LOAD, LB_OP_STORE, LB_OP_XOR, LB_OP_TERNARY } lb_opcode;

typedef struct lb_operation {
    lb_opcode opcode;
    int argument; /* a vector's place, or a truth table over 4 * inputs[0] + 2 * [1] + [2] */
    int input_count;
    lb_value inputs[3];
    lb_value last_user; /* these two are the assembler's */
    int home;
} lb_operation;

/* The caller provides room for the operations, and keeps fewer than 32 values in use at a time. */
typedef struct lb_line {
    lb_operation *operations;
    int count;
} lb_line;

lb_value lb_line_load(lb_line *line, int place);
void lb_line_store(lb_line *line, int place, lb_value value);
lb_value lb_line_xor(lb_line *line, lb_value a, lb_value b);
lb_value lb_line_ternary(lb_line *line, int table, lb_value a, lb_value b, lb_value c);

/* Code takes at most so many bytes for each operation, and so many more for a loop. */
enum { LB_BYTES_PER_OPERATION = 13, LB_BYTES_PER_LOOP = 32 };

/* Writes the function at `code`, to move on by `advance` vectors a turn, and returns its end. */
uint8_t *lb_line_assemble(const lb_line *line, int advance, uint8_t *code);

#endif
