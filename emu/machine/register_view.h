// Registers as a programmer sees them.
//
// Where elements are packed, a V register is only bytes, and its latest writer gives it a shape.
// Elements count from the register that is named, and run on into the next ones. REGISTER_VM is
// then the bits of the first.
#pragma once

#include "emu/machine/node.h"
#include "isa/item.h"

typedef struct {
    ItemType type;
    uint32_t capacity; // elements, to the end of its group
    uint32_t length;   // those below VL: the present one, or if they are packed their writer's
    Register group;    // the first register of its group
    uint32_t offset;   // the index in that group of its element 0
    uint8_t registers; // from it to the end of the group
    bool is_written;   // false only for packed elements that no instruction has written
    bool is_masked;    // the mask, as it is now, says which are active
} RegisterView;

RegisterView register_view(const Node *node, Register id);
// Packed elements are cut up afresh. Any others keep their places.
RegisterView register_view_as(const Node *node, Register id, ItemType type);
bool view_is_active(const Core *core, RegisterView view, uint64_t element);

static inline bool register_is_packed(const Image *image, Register id) {
    return register_has_elements(id) && isa_packs_elements(image_isa(image));
}

// Where a packed element begins, in bits from the start of the first V register.
uint64_t packed_position(const Core *core, Register id, unsigned bits, uint64_t element);
// The elements that can be read from a register on, whatever its group.
uint32_t register_room(const Core *core, Register id, ItemType type);
uint64_t register_read(const Core *core, Register id, ItemType type, uint32_t element);
// From outside the program.
void register_write(Node *node, Register id, ItemType type, uint32_t first, const uint64_t *bits,
                    uint32_t count);
