#include "isa/reference.h"

#include "isa/riscv/table.h"

// A table of pointers would have to be relocated at every start.
static const char *meaning_of(RvOpcode opcode) {
    switch (opcode) {
#define OP(name, spelling, match, operands, unit, kind, types, function, meaning)                  \
    case RV_##name:                                                                                \
        return meaning;
#include "isa/riscv/instructions.def"
#undef OP
    default: return "";
    }
}

static void list_syntax(const RvSyntax *syntax, const RvRow *row, const char *meaning,
                        ReferenceReader *read, void *context) {
    FREED_BY(buffer_free) Buffer operands = {0};
    riscv_print_operands(syntax, &operands);
    read(&(ReferenceRow){syntax->spelling, buffer_text(&operands), meaning, row->unit_class,
                         row->shape != RV_SCALAR},
         context);
}

// The usual ones of those that the assembler makes several instructions of.
static void list_expansions(ReferenceReader *read, void *context) {
    const ReferenceRow rows[] = {
        {"li", "rd, constant", "rd = any 64-bit constant", CLASS_ALU},
        {"la lla", "rd, label", "rd = the address", CLASS_ALU},
        {"call", "label", "Call, with the return address in ra", CLASS_BRANCH},
        {"tail", "label", "Jump to a function, which returns to this one's caller", CLASS_BRANCH},
        {"sext.b sext.h", "rd, rs1", "Extend the sign of a byte or 16 bits", CLASS_ALU},
        {"zext.h zext.w", "rd, rs1", "Extend 16 or 32 bits with zeros", CLASS_ALU},
        {"vmsge.vx vmsgeu.vx", "vd, vs2, rs1, vm", "Set the mask where greater or equal",
         CLASS_COMPARE, true},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        read(&rows[i], context);
}

void riscv_list_reference(ReferenceReader *read, void *context) {
    for (RvOpcode opcode = RV_illegal + 1; opcode < RV_COUNT; opcode++)
        list_syntax(&riscv_rows[opcode].syntax, &riscv_rows[opcode], meaning_of(opcode), read,
                    context);
    list_expansions(read, context);
    for (const RvAlias *alias = riscv_aliases; alias < riscv_aliases + riscv_alias_count; alias++) {
        const RvRow *row = &riscv_rows[alias->opcode];
        FREED_BY(buffer_free) Buffer text = {0};
        buffer_printf(&text, "A way to write %s", row->syntax.spelling);
        list_syntax(&alias->syntax, row, text.data, read, context);
    }
}
