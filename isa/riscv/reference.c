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
    Buffer operands = {0};
    for (const uint8_t *operand = syntax->operands; *operand; operand++)
        if (*operand != ARG_ORDERING)
            buffer_printf(&operands, "%s%s", operands.length ? ", " : "",
                          riscv_operands[*operand].syntax);
    read(&(ReferenceRow){syntax->spelling, buffer_text(&operands), meaning, row->unit_class,
                         row->shape != RV_SCALAR},
         context);
    buffer_free(&operands);
}

void riscv_list_reference(ReferenceReader *read, void *context) {
    for (RvOpcode opcode = RV_illegal + 1; opcode < RV_COUNT; opcode++)
        list_syntax(&riscv_rows[opcode].syntax, &riscv_rows[opcode], meaning_of(opcode), read,
                    context);
    for (const RvAlias *alias = riscv_aliases; alias < riscv_aliases + riscv_alias_count; alias++) {
        const RvRow *row = &riscv_rows[alias->opcode];
        Buffer text = {0};
        buffer_printf(&text, "A way to write %s", row->syntax.spelling);
        list_syntax(&alias->syntax, row, text.data, read, context);
        buffer_free(&text);
    }
}
