// The vector registers' storage, and their elements as the rest of the program sees them.
#include "emu/core/riscv/vector_unit.h"

#include "emu/core/real_loops.h"

enum { MOST_GROUPED = 8 };

void riscv_start_vectors(Core *core) {
    RiscvRegisters *own = &core->riscv;
    own->vlenb = core->mvl * 8;
    own->vectors = allocate_aligned(riscv_file_bytes(core), 1);
    own->unit = allocate(1, sizeof *own->unit);
    own->reals = best_real_loops();
    own->replaced = allocate_aligned(MOST_GROUPED, own->vlenb);
}

void riscv_hold_vectors(Core *core, Holder *holder) {
    RiscvRegisters *own = &core->riscv;
    hold_aligned(holder, own->vectors, riscv_file_bytes(core));
    hold_aligned(holder, own->replaced, (size_t)MOST_GROUPED * own->vlenb);
    hold_items(holder, own->unit, 1);
    riscv_hold_agnostic(core, holder);
    // A copy makes its own.
    for (size_t i = 0; i < SCRATCH_COUNT; i++) {
        if (holder->frees)
            free(own->unit->scratch[i]);
        own->unit->scratch[i] = NULL;
    }
}

uint64_t *riscv_scratch(const Core *core, RvScratch which) {
    uint64_t **scratch = &core->riscv.unit->scratch[which];
    if (!*scratch)
        *scratch = allocate(image_longest_vector(core->image, core->mvl), sizeof **scratch);
    return *scratch;
}

// Elements run on into the next registers. NULL past the end of the last.
static uint8_t *element_at(const Core *core, Register id, ElementType type, uint32_t element) {
    uint64_t vlenb = core->riscv.vlenb;
    uint64_t at = (id - REGISTER_V0) * vlenb + (uint64_t)element * type_size(type);
    return at < REGISTERS_PER_FILE * vlenb ? core->riscv.vectors + at : NULL;
}

uint64_t riscv_read_element(const Core *core, Register id, ElementType type, uint32_t element) {
    const uint8_t *bytes = element_at(core, id, type, element);
    uint64_t bits = 0;
    if (bytes)
        memcpy(&bits, bytes, type_size(type));
    return type_size(type) == 4 ? widen32(bits) : bits;
}

const uint64_t *riscv_read_elements(const Core *core, Register id, ElementType type) {
    uint64_t *elements = riscv_scratch(core, SCRATCH_READ);
    for (uint32_t i = 0; i < core->riscv.scalars[REGISTER_VLR]; i++)
        elements[i] = riscv_read_element(core, id, type, i);
    return elements;
}

void riscv_write_elements(Core *core, Register id, ElementType type, uint32_t first,
                          const uint64_t *bits, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint8_t *bytes = element_at(core, id, type, first + i);
        if (!bytes)
            return;
        memcpy(bytes, &bits[i], type_size(type));
        core->riscv.agnostic &= ~(1U << (bytes - core->riscv.vectors) / core->riscv.vlenb);
    }
}
