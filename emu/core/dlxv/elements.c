#include "emu/core/dlxv/elements.h"

void dlxv_unpack(Core *core, Register id) {
    DlxvRegisters *own = &core->dlxv;
    core->movers->copy(own->spare, own->vectors[id], own->packed_count[id] * sizeof(uint32_t));
    core->movers->widen(own->vectors[id], own->spare, own->packed_count[id]);
    own->packed_count[id] = 0;
}

const void *dlxv_pack(Core *core, Register id, bool is_second) {
    DlxvRegisters *own = &core->dlxv;
    Packed4 *halves = (Packed4 *)own->spare + (is_second ? core->mvl : 0);
    uint32_t length = dlxv_length(core);
    uint32_t packed = own->packed_count[id];
    memcpy(halves, own->vectors[id], packed * sizeof *halves);
    if (core->movers->narrow(halves + packed, own->vectors[id] + packed, length - packed)) {
        core->movers->copy(own->vectors[id], halves, length * sizeof *halves);
        own->packed_count[id] = length;
    }
    return halves;
}

// The inactive elements keep all their 64 bits.
void dlxv_merge_narrow(Core *core, Register id, const void *values) {
    DlxvRegisters *own = &core->dlxv;
    const uint64_t *mask = own->vectors[REGISTER_VM];
    dlxv_source(core, id, 4, false);
    if (dlxv_holds(core, id, 4)) {
        core->movers->of4.merge(own->vectors[id], values, mask, dlxv_length(core));
        return;
    }
    uint64_t *elements = dlxv_wide(core, id);
    core->movers->widen(own->spare, values, dlxv_length(core));
    core->movers->of8.merge(elements, own->spare, mask, dlxv_length(core));
}
