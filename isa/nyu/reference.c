#include "isa/reference.h"

#include "isa/nyu/nyu.h"

// The borrowed rows count bytes, where this dialect counts words.
static const char *meaning_of(uint8_t opcode) {
    switch (opcode) {
    case OP_LVWS: return "Load elements SRb words apart";
    case OP_SVWS: return "Store elements SRb words apart";
    case OP_LVI: return "Gather from the word offsets in VRb";
    case OP_SVI: return "Scatter to the word offsets in VRb";
    default: return instruction_table[opcode].meaning;
    }
}

void nyu_list_reference(ReferenceReader *read, void *context) {
    for (const NyuMnemonic *row = nyu_mnemonics; row < nyu_mnemonics + nyu_mnemonic_count; row++) {
        const InstructionInfo *info = &instruction_table[row->opcode];
        Buffer operands = {0};
        nyu_describe_operands(row, &operands);
        read(&(ReferenceRow){row->name, buffer_text(&operands), meaning_of(row->opcode),
                             info->unit_class, info->traits & TRAIT_VECTOR},
             context);
        buffer_free(&operands);
    }
}
