// Random sources. Computation stays in a few low registers, so that dependences are dense; the
// high ones hold addresses and loop counts, so that accesses stay in range and loops end.
#include "tests/property/generate/generate.h"

#include "isa/dlxv/disassemble.h"

#include <inttypes.h>

enum { REGISTERS = 5, POOL_WORDS = 256, DEEPEST = 2, FIRST_COUNTER = 24 };

typedef struct {
    Random *random;
    int64_t mvl;
    Buffer *out;
    int labels;
    bool delays;
} Writer;

static int between(Writer *writer, int64_t low, int64_t high) {
    return (int)random_between(writer->random, low, high);
}

static int any_register(Writer *writer) {
    return between(writer, 0, REGISTERS - 1);
}

static void write_instruction(Writer *writer, const Instruction *instruction) {
    disassemble_instruction(&(Image){0}, instruction, writer->out);
    buffer_add_char(writer->out, '\n');
}

static Instruction instruction_where(Writer *writer, bool (*wanted)(Opcode), bool vector) {
    for (;;) {
        Opcode opcode = (Opcode)between(writer, 0, OPCODE_LIMIT - 1);
        const InstructionInfo *info = &instruction_table[opcode];
        if (info->spellings && !(info->traits & TRAIT_VECTOR) == !vector && wanted(opcode))
            return random_instruction(writer->random, opcode, REGISTERS);
    }
}

static bool is_access(Opcode opcode) {
    return instruction_table[opcode].unit_class <= CLASS_STORE;
}

static bool is_conditional_branch(Opcode opcode) {
    return opcode >= OP_BEQZ && opcode <= OP_BFPF;
}

// MVFM into a V register is left out: register_conflicts has no rule for a scalar that writes one.
static bool is_computation(Opcode opcode) {
    return !is_access(opcode) && instruction_table[opcode].unit_class < CLASS_NET &&
           !(instruction_table[opcode].traits & TRAIT_STREAM) &&
           instruction_table[opcode].unit_class != CLASS_BRANCH && opcode != OP_HALT &&
           opcode != OP_TRAP && opcode != OP_MTVL && opcode != OP_SETVL && opcode != OP_MVFMV;
}

static void make_nonzero(Writer *writer, Register id) {
    const char *name = register_name(id);
    if (register_is_f(id))
        buffer_printf(writer->out, "L.D %s,#0.1\n", name);
    else
        buffer_printf(writer->out, "%s %s,%s,#1\n", register_is_v(id) ? "ORVS" : "ORI", name, name);
}

static void write_computation(Writer *writer, bool vector) {
    Instruction instruction = instruction_where(writer, is_computation, vector);
    bool divides_integers =
        instruction_info(&instruction)->unit_class == CLASS_DIV &&
        (vector ? !type_is_real(instruction.type) : instruction.opcode < OP_ADDD);
    if (divides_integers) {
        RegisterUse use = instruction_registers(&instruction);
        make_nonzero(writer, instruction.reversed ? use.a : use.b);
    }
    write_instruction(writer, &instruction);
}

// Addresses, strides and indices often come from computed values, cut down to stay in the pool.
static void write_access(Writer *writer, bool vector) {
    enum { BASE = 20, STRIDE = 21 };
    Instruction access = instruction_where(writer, is_access, vector);
    const InstructionInfo *info = instruction_info(&access);
    int size = vector ? (int)type_size(access.type) : info->access_size;
    int unit = instruction_counts_elements(&access) ? ELEMENT_BYTES : 1;
    access.a = unit == 1 ? BASE : REGISTER_R0;
    access.constant =
        (DEFAULT_DATA_ADDRESS + 600 + size * between(writer, 0, vector ? 48 : 12)) / unit;
    if (one_in(writer->random, 3))
        buffer_printf(writer->out, "ANDI R%d,R%d,#0x78\n", BASE, any_register(writer));
    if (info_has_operand(info, OPERAND_RB)) {
        access.b = STRIDE;
        buffer_printf(writer->out, "LI R%d,#%d\n", STRIDE, size / unit * between(writer, -3, 4));
    } else if (info_has_operand(info, OPERAND_VB)) {
        buffer_printf(writer->out, "ANDVS V%d,V%d,#%d\n", access.b, any_register(writer),
                      256 - size);
    }
    write_instruction(writer, &access);
}

static void write_length_change(Writer *writer) {
    switch (between(writer, 0, 5)) {
    case 0: buffer_add(writer->out, "LI VLR,#0\n"); break;
    case 1: buffer_add(writer->out, "LI VLR,MVL\n"); break;
    case 2:
    case 3: buffer_printf(writer->out, "LI VLR,#%d\n", between(writer, 1, writer->mvl)); break;
    default:
        buffer_printf(writer->out, "ANDI R22,R%d,#31\n", any_register(writer));
        buffer_printf(writer->out, "SETVL R%d,R22\n", any_register(writer));
    }
}

// Call after each branch.
static void fill_slot(Writer *writer) {
    static const char *const fillers[] = {"NOP", "ADDI R1,R1,#1", "LD R2,pool", "LV V1,pool",
                                          "MULV V2,V1,V3"};
    if (writer->delays)
        buffer_printf(writer->out, "%s\n", PICK(writer->random, fillers));
}

static void write_block(Writer *writer, int statements, int depth);

static void write_loop(Writer *writer, int depth) {
    int label = writer->labels++;
    int counter = FIRST_COUNTER + depth;
    buffer_printf(writer->out, "LI R%d,#%d\nloop%d:\n", counter, between(writer, 1, 3), label);
    write_block(writer, between(writer, 1, 6), depth + 1);
    buffer_printf(writer->out, "SUBI R%d,R%d,#1\n", counter, counter);
    if (one_in(writer->random, 2)) {
        buffer_printf(writer->out, "BNEZ R%d,loop%d\n", counter, label);
    } else {
        buffer_printf(writer->out, "BEQZ R%d,end%d\n", counter, label);
        fill_slot(writer);
        buffer_printf(writer->out, "J loop%d\n", label);
    }
    fill_slot(writer);
    buffer_printf(writer->out, "end%d:\n", label);
}

static void write_skip(Writer *writer, int depth) {
    int label = writer->labels++;
    Instruction branch = instruction_where(writer, is_conditional_branch, false);
    const InstructionInfo *info = instruction_info(&branch);
    buffer_printf(writer->out, "%.*s ", (int)strcspn(info->spellings, " "), info->spellings);
    if (info_has_operand(info, OPERAND_RA))
        buffer_printf(writer->out, "R%d,", branch.a);
    if (info_has_operand(info, OPERAND_RB))
        buffer_printf(writer->out, "R%d,", branch.b);
    buffer_printf(writer->out, "skip%d\n", label);
    fill_slot(writer);
    write_block(writer, between(writer, 0, 3), depth + 1);
    buffer_printf(writer->out, "skip%d:\n", label);
}

static void write_control(Writer *writer, int depth) {
    switch (between(writer, 0, 5)) {
    case 0:
        buffer_add(writer->out, "JAL routine\n");
        fill_slot(writer);
        break;
    case 1:
        buffer_add(writer->out, "LI R23,routine\nJALR R23\n");
        fill_slot(writer);
        break;
    case 2: write_skip(writer, depth); break;
    default: write_loop(writer, depth);
    }
}

static void write_block(Writer *writer, int statements, int depth) {
    for (int i = 0; i < statements; i++) {
        int choice = between(writer, 0, depth < DEEPEST ? 21 : 19);
        if (choice < 10)
            write_computation(writer, choice < 8);
        else if (choice < 17)
            write_access(writer, choice < 15);
        else if (choice < 19)
            write_length_change(writer);
        else if (choice == 19)
            buffer_add(writer->out, one_in(writer->random, 2) ? "CVM\n" : "MVTM VM,R1\n");
        else
            write_control(writer, depth);
    }
}

static void write_data(Writer *writer) {
    buffer_printf(writer->out, ".data %d\npool:", DEFAULT_DATA_ADDRESS);
    for (int i = 0; i < POOL_WORDS; i++) {
        uint64_t word = random_element(writer->random, (ElementType)between(writer, 0, 3));
        buffer_printf(writer->out, "%s%" PRId64, i % 16 ? "," : "\n.dword ", (int64_t)word);
    }
    buffer_printf(writer->out, "\nname: .asciiz \"pool\"\ngap: .space %d\n", between(writer, 1, 9));
    buffer_printf(writer->out, "halves: .half -1,%d\n", between(writer, 0, UINT16_MAX));
    buffer_printf(writer->out, "singles: .float 0.1,%d\n", between(writer, -99, 99));
    buffer_printf(writer->out, "doubles: .double -0.0,1e%d\n", between(writer, -300, 300));
}

void random_program(Random *random, int64_t mvl, Buffer *source) {
    Writer writer = {.random = random, .mvl = mvl, .out = source, .delays = one_in(random, 4)};
    write_data(&writer);
    // The routine comes first, so that calls go backwards, which must not open a strip.
    buffer_printf(source, ".text\n.delayslot %d\nJ begin\n", writer.delays);
    fill_slot(&writer);
    buffer_add(source, "routine:\n");
    write_block(&writer, between(&writer, 0, 3), DEEPEST);
    buffer_add(source, "JR R31\n");
    fill_slot(&writer);
    buffer_add(source, "begin:\n");
    for (int i = 1; i < REGISTERS; i++)
        if (one_in(random, 2))
            buffer_printf(source, "LV V%d,pool+%d\nLD R%d,pool+%d\nL.D F%d,pool+%d\n", i, 200 * i,
                          i, 8 * i, i, 80 * i);
    write_block(&writer, between(&writer, 1, 40), 0);
    if (one_in(random, 2))
        buffer_add(source, "HALT\n");
}

void random_fragment(Random *random, Buffer *source) {
    static const char *const lines[] = {
        "LV V1,Rx",        "LV V2,Ry",       "LV.S V3,Z",     "LVWS V3,(Rw,Rstep)",
        "LVI V2,(Rt+V7)",  "SV Ry,V3",       "SV Rout,V1",    "MULVS.D V3,V1,Fs",
        "ADDV.D V1,V2,V3", "SUBSV V2,F0,V1", "SNEVS.D V1,F2", "CVM",
        "SUMV F4,V2",      "V3 <- V1 * V2",  "V4 <- memory",  "DIVV V2,V4,V5"};
    buffer_add(source, "LV V1,Rx\n");
    for (int64_t count = random_between(random, 0, 8); count > 0; count--)
        buffer_printf(source, "%s\n", PICK(random, lines));
}
