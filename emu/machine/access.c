// A machine's memory and registers, as they are read and set from outside the program.
#include "emu/machine/register_view.h"
#include "emu/machine/state.h"

bool machine_read(Machine *machine, uint32_t node, uint64_t address, void *bytes, size_t size) {
    return memory_read(&machine->nodes[node].core.memory, address, bytes, size);
}

bool machine_write(Machine *machine, uint32_t node, uint64_t address, const void *bytes,
                   size_t size) {
    Node *owner = machine_thread(machine, machine_storage_thread(machine, node));
    if (!memory_write(&owner->core.memory, address, bytes, size))
        return false;
    if (size)
        shadow_fill(&owner->shadow, range_of(address, size));
    return true;
}

uint64_t machine_register(const Machine *machine, uint32_t node, Register id, uint32_t element) {
    const Core *core = &machine->nodes[node].core;
    ItemType type = machine_register_type(machine, node, id);
    return register_is_packed(core->image, id)
               ? register_read(core, id, type, element)
               : core->set->read(core, id, (ElementType)type,
                                 register_has_elements(id) ? element : 0);
}

ItemType machine_register_type(const Machine *machine, uint32_t node, Register id) {
    return register_view(&machine->nodes[node], id).type;
}

void machine_fill_register(Machine *machine, Register id, ElementType type, const uint64_t *bits,
                           uint32_t count) {
    for (uint32_t i = 0; count && i < machine_node_count(machine); i++) {
        Node *node = &machine->nodes[i];
        node->core.set->write(&node->core, id, type, 0, bits, count);
        shadow_receive(&node->shadow, id, tag_of(type));
    }
}
