#include "isa/reference.h"

#include "isa/dlxv/table.h"

void dlxv_list_reference(ReferenceReader *read, void *context) {
    for (const InstructionInfo *info = instruction_table; info < instruction_table + OPCODE_LIMIT;
         info++) {
        if (!info->spellings)
            continue;
        Buffer operands = {0};
        info_print_operands(info, &operands);
        read(&(ReferenceRow){info->spellings, buffer_text(&operands), info->meaning,
                             info->unit_class, info->traits & TRAIT_VECTOR},
             context);
        buffer_free(&operands);
    }
}
