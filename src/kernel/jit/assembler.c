#include "kernel/jit/assembler.h"

#include <string.h>

static lb_value append(lb_line *line, lb_operation operation) {
    operation.last_user = line->count;
    for (int i = 0; i < operation.input_count; i++)
        line->operations[operation.inputs[i]].last_user = line->count;
    line->operations[line->count] = operation;
    return line->count++;
}

lb_value lb_line_load(lb_line *line, int place) {
    return append(line, (lb_operation){.opcode = LB_OP_LOAD, .argument = place});
}

void lb_line_store(lb_line *line, int place, lb_value value) {
    append(line, (lb_operation){LB_OP_STORE, place, .input_count = 1, .inputs = {value}});
}

lb_value lb_line_xor(lb_line *line, lb_value a, lb_value b) {
    return append(line, (lb_operation){LB_OP_XOR, .input_count = 2, .inputs = {a, b}});
}

lb_value lb_line_ternary(lb_line *line, int table, lb_value a, lb_value b, lb_value c) {
    return append(line,
                  (lb_operation){LB_OP_TERNARY, table, .input_count = 3, .inputs = {a, b, c}});
}

/* ---- Encoding ---- */

enum { VECTOR_BYTES = 64, RDI = 7 };

/* The opcode map, then the opcode. */
enum { VMOVDQA64_LOAD = 0x16f, VMOVDQA64_STORE = 0x17f, VPXORQ = 0x1ef, VPTERNLOGQ = 0x325 };

static uint8_t *put(uint8_t *code, const void *bytes, size_t count) {
    memcpy(code, bytes, count);
    return code + count;
}

static uint8_t *put_32(uint8_t *code, int32_t value) { return put(code, &value, sizeof value); }

/* EVEX.512.66.W1, the opcode and ModRM. EVEX holds the upper bits of register numbers inverted. */
static uint8_t *put_evex(uint8_t *code, int opcode, int mode, int reg, int second, int rm) {
    const uint8_t bytes[] = {
        0x62,
        (uint8_t)((~reg & 8) << 4 | (~rm & 24) << 2 | (~reg & 16) | opcode >> 8),
        (uint8_t)(0x85 | (~second & 15) << 3),
        (uint8_t)(0x40 | (~second & 16) >> 1),
        (uint8_t)opcode,
        (uint8_t)(mode << 6 | (reg & 7) << 3 | (rm & 7)),
    };
    return put(code, bytes, sizeof bytes);
}

static uint8_t *put_with_registers(uint8_t *code, int opcode, int target, int second, int third) {
    return put_evex(code, opcode, 3, target, second, third);
}

static uint8_t *put_with_memory(uint8_t *code, int opcode, int reg, int place) {
    if (place > INT8_MAX)
        return put_32(put_evex(code, opcode, 2, reg, 0, RDI), place * VECTOR_BYTES);
    code = put_evex(code, opcode, 1, reg, 0, RDI);
    *code = (uint8_t)place; /* a short displacement counts whole vectors */
    return code + 1;
}

/* The same function, of its inputs taken from number `first` on and around. */
static uint8_t rotate_table(int table, int first) {
    int rotated = 0;
    for (int i = 0; i < 8; i++)
        rotated |= (table >> ((i >> first | i << (3 - first)) & 7) & 1) << i;
    return (uint8_t)rotated;
}

/* Ternary logic overwrites its first input, so one that is needed no more goes first. */
static uint8_t *put_ternary(uint8_t *code, int table, int target, const int sources[3]) {
    int first = sources[1] == target ? 1 : sources[2] == target ? 2 : 0;
    if (sources[first] != target)
        code = put_with_registers(code, VMOVDQA64_LOAD, target, 0, sources[first]);
    code = put_with_registers(code, VPTERNLOGQ, target, sources[(first + 1) % 3],
                              sources[(first + 2) % 3]);
    *code = rotate_table(table, first);
    return code + 1;
}

static uint8_t *put_operation(uint8_t *code, const lb_operation *operation, const int sources[3]) {
    int target = operation->home, argument = operation->argument;
    switch (operation->opcode) {
    case LB_OP_LOAD: return put_with_memory(code, VMOVDQA64_LOAD, target, argument);
    case LB_OP_STORE: return put_with_memory(code, VMOVDQA64_STORE, sources[0], argument);
    case LB_OP_XOR: return put_with_registers(code, VPXORQ, target, sources[0], sources[1]);
    default: return put_ternary(code, argument, target, sources);
    }
}

static uint8_t *put_line(uint8_t *code, const lb_line *line) {
    uint32_t unused = UINT32_MAX;
    for (lb_value value = 0; value < line->count; value++) {
        lb_operation *operation = &line->operations[value];
        uint32_t released = 0;
        int sources[3] = {0};
        for (int i = 0; i < operation->input_count; i++) {
            const lb_operation *input = &line->operations[operation->inputs[i]];
            sources[i] = input->home;
            if (input->last_user == value) released |= UINT32_C(1) << input->home;
        }
        operation->home = __builtin_ctz(released ? released : unused);
        unused |= released;
        if (operation->last_user > value) unused &= ~(UINT32_C(1) << operation->home);
        code = put_operation(code, operation, sources);
    }
    return code;
}

uint8_t *lb_line_assemble(const lb_line *line, int advance, uint8_t *code) {
    static const uint8_t endbr64[] = {0xf3, 0x0f, 0x1e, 0xfa}, add_to_rdi[] = {0x48, 0x81, 0xc7},
                         dec_rsi_jnz[] = {0x48, 0xff, 0xce, 0x0f, 0x85},
                         vzeroupper_ret[] = {0xc5, 0xf8, 0x77, 0xc3};
    uint8_t *loop = put(code, endbr64, sizeof endbr64);
    code = put_line(loop, line);
    code = put_32(put(code, add_to_rdi, sizeof add_to_rdi), advance * VECTOR_BYTES);
    code = put(code, dec_rsi_jnz, sizeof dec_rsi_jnz);
    code = put_32(code, (int32_t)(loop - (code + sizeof(int32_t))));
    return put(code, vzeroupper_ret, sizeof vzeroupper_ret);
}
