#include "emu/core/copy.h"

static void unshare_memory(Memory *memory, Copier *copier) {
    for (size_t i = 0; i < TABLE_COUNT; i++) {
        if (!memory->tables[i])
            continue;
        uint8_t **table = memory->tables[i] =
            (uint8_t **)copy_block(copier, (void *)memory->tables[i], TABLE_PAGES, sizeof *table);
        for (size_t page = 0; page < TABLE_PAGES; page++)
            if (table[page])
                table[page] = copy_aligned(copier, table[page], PAGE_BYTES, 1);
    }
}

void core_unshare(Core *core, Copier *copier) {
    // The scratch vectors and the registers are one block, which ends with the mask.
    const uint64_t *shared = core->results;
    size_t words = (size_t)(core->vectors[REGISTER_VM] - shared + (core->addresses - shared));
    core->results = copy_aligned(copier, shared, words, sizeof *shared);
    core->addresses = core->results + (core->addresses - shared);
    for (size_t id = 0; id < REGISTER_COUNT; id++)
        core->vectors[id] = register_is_v((Register)id) || id == REGISTER_VM
                                ? core->results + (core->vectors[id] - shared)
                                : &core->scalars[id];
    if (core->effect.addresses)
        core->effect.addresses = core->addresses;
    unshare_buffer(copier, &core->output);
    unshare_buffer(copier, &core->fault.message);
    unshare_memory(&core->memory, copier);
}

static bool peek_untouched(const Memory *memory, uint64_t address, void *bytes, size_t size) {
    Memory fresh = {.image = memory->image, .size = memory->size, .commit_limit = PAGE_BYTES};
    bool read = memory_read(&fresh, address, bytes, size);
    memory_free(&fresh);
    return read;
}

bool memory_peek(const Memory *memory, uint64_t address, void *bytes, size_t size) {
    if (!memory_contains(memory, address, size))
        return false;
    for (size_t copied = 0, run = 0; copied < size; copied += run) {
        uint64_t at = address + copied;
        const uint8_t *page = memory_page(memory, at);
        run = memory_run(at, size - copied);
        if (page)
            memcpy((char *)bytes + copied, page + at % PAGE_BYTES, run);
        else if (!peek_untouched(memory, at, (char *)bytes + copied, run))
            return false;
    }
    return true;
}
