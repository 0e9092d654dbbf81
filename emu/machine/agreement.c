#include "emu/machine/agreement.h"

static bool differ(const Exchange *a, const Exchange *b) {
    return a->opcode == b->opcode &&
           (a->opcode == OP_ROUTEV ? a->argument != b->argument : a->named != b->named);
}

void agreement_note(Agreement *agreement, const Exchange *exchange, uint32_t instruction,
                    uint64_t *count) {
    Opcode opcode = exchange->opcode;
    if (agreement->broken ||
        (opcode != OP_ROUTEV && opcode != OP_BCASTV && opcode != OP_REDUCEV && opcode != OP_MCASTV))
        return;
    Collective own = {++*count, instruction, *exchange};
    Collective *known = &agreement->recent[own.number % COLLECTIVES_REMEMBERED];
    if (known->number < own.number) {
        *known = own;
    } else if (known->number == own.number && differ(&known->exchange, exchange)) {
        agreement->broken = true;
        agreement->first = *known;
        agreement->second = own;
    }
}
