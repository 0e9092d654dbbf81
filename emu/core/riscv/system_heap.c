// brk and mmap. All of memory can be used without asking, so these only keep blocks apart.
#include "emu/core/riscv/system.h"

enum { STACK_BYTES = 8 << 20, MOST_MAPPINGS = 4096, BYTES_PER_WORK = 64 };
enum { MAPS_FIXED = 0x10, MAPS_ANONYMOUS = 0x20, REMAP_MAY_MOVE = 1 };

static uint64_t page_up(uint64_t size) {
    return (size + LINUX_PAGE - 1) / LINUX_PAGE * LINUX_PAGE;
}

void riscv_start_heap(Core *core) {
    RvSystem *system = core->riscv.system;
    system->heap_start = system->heap_end = page_up(image_memory_needed(core->image));
    uint64_t top = core->memory.size / LINUX_PAGE * LINUX_PAGE;
    uint64_t room = top > system->heap_start ? top - system->heap_start : 0;
    system->mappings_end =
        system->heap_start + room - (room / 4 < STACK_BYTES ? page_up(room / 4) : STACK_BYTES);
}

// Copies a range, or with no source clears it. A page that was never touched is zero and stays so.
static bool fill(Core *core, uint64_t to, uint64_t from, uint64_t size) {
    Memory *memory = &core->memory;
    call_has_written(core, to, size);
    for (uint64_t done = 0, run = 0; done < size; done += run) {
        uint64_t at = (from ? from : to) + done;
        uint8_t *page = memory_page(memory, at);
        run = memory_run(at, (size_t)(size - done));
        core->hidden_work += page ? run / BYTES_PER_WORK : 1;
        if (page && !from)
            memset(page + at % PAGE_BYTES, 0, (size_t)run);
        else if (page && !memory_write(memory, to + done, page + at % PAGE_BYTES, (size_t)run))
            return false;
    }
    return true;
}

uint64_t riscv_brk(Core *core, uint64_t end) {
    RvSystem *system = core->riscv.system;
    uint64_t limit =
        system->mappings.count ? system->mappings.items[0].start : system->mappings_end;
    if (end < system->heap_start || end > limit)
        return system->heap_end;
    if (end > system->heap_end)
        fill(core, system->heap_end, 0, end - system->heap_end);
    system->heap_end = end;
    return end;
}

static void insert(RvSystem *system, Mapping mapping) {
    size_t at = system->mappings.count;
    array_push(&system->mappings, mapping);
    for (; at && system->mappings.items[at - 1].start > mapping.start; at--)
        system->mappings.items[at] = system->mappings.items[at - 1];
    system->mappings.items[at] = mapping;
}

static void unmap(Core *core, Mapping range) {
    RvSystem *system = core->riscv.system;
    Mapping rest = {0};
    size_t kept = 0;
    array_each (mapping, &system->mappings) {
        if (mapping->start < range.end && range.start < mapping->end) {
            if (mapping->end > range.end)
                rest = (Mapping){range.end, mapping->end};
            mapping->end = range.start;
        }
        if (mapping->start < mapping->end)
            system->mappings.items[kept++] = *mapping;
    }
    system->mappings.count = kept;
    core->hidden_work += kept;
    if (rest.end)
        insert(system, rest);
}

static int64_t map(Core *core, uint64_t start, uint64_t size) {
    Mapping mapping = {start, start + size};
    unmap(core, mapping);
    insert(core->riscv.system, mapping);
    fill(core, start, 0, size);
    return (int64_t)start;
}

// The free range below a mapping, or after the last for their count.
static Mapping gap_below(const RvSystem *system, size_t index) {
    const Mapping *mappings = system->mappings.items;
    return (Mapping){index ? mappings[index - 1].end : page_up(system->heap_end),
                     index < system->mappings.count ? mappings[index].start : system->mappings_end};
}

static int64_t map_anywhere(Core *core, uint64_t size) {
    const RvSystem *system = core->riscv.system;
    for (size_t i = system->mappings.count + 1; i--;) {
        Mapping gap = gap_below(system, i);
        if (gap.end - gap.start >= size)
            return map(core, gap.end - size, size);
    }
    return -ERROR_NO_MEMORY;
}

static bool is_free(const RvSystem *system, uint64_t start, uint64_t end) {
    for (size_t i = 0; i <= system->mappings.count; i++)
        if (gap_below(system, i).start <= start && end <= gap_below(system, i).end)
            return true;
    return false;
}

static bool is_mapped(const RvSystem *system, uint64_t start, uint64_t end) {
    array_each (mapping, &system->mappings)
        if (mapping->start <= start && start < mapping->end)
            start = mapping->end;
    return start >= end;
}

static bool is_mappable(const RvSystem *system, uint64_t address, uint64_t size) {
    return address % LINUX_PAGE == 0 && address >= system->heap_end &&
           address <= system->mappings_end && size && size <= system->mappings_end - address;
}

static bool has_room(const RvSystem *system, uint64_t size) {
    return size <= LIMIT_MEMORY_BYTES && system->mappings.count < MOST_MAPPINGS;
}

int64_t riscv_mmap(Core *core, uint64_t address, uint64_t size, uint64_t flags) {
    const RvSystem *system = core->riscv.system;
    if (!(flags & MAPS_ANONYMOUS))
        return -ERROR_BAD_DESCRIPTOR;
    if (!size)
        return -ERROR_INVALID;
    if (!has_room(system, size))
        return -ERROR_NO_MEMORY;
    if (!(flags & MAPS_FIXED))
        return map_anywhere(core, page_up(size));
    return is_mappable(system, address, size) ? map(core, address, page_up(size))
                                              : -ERROR_NO_MEMORY;
}

int64_t riscv_munmap(Core *core, uint64_t address, uint64_t size) {
    if (!is_mappable(core->riscv.system, address, size))
        return -ERROR_INVALID;
    unmap(core, (Mapping){address, address + page_up(size)});
    return 0;
}

int64_t riscv_mremap(Core *core, uint64_t address, uint64_t size, uint64_t new_size,
                     uint64_t flags) {
    const RvSystem *system = core->riscv.system;
    if (!is_mappable(system, address, size) || !new_size || flags > REMAP_MAY_MOVE)
        return -ERROR_INVALID;
    if (!has_room(system, new_size))
        return -ERROR_NO_MEMORY;
    uint64_t end = address + page_up(size);
    uint64_t new_end = address + page_up(new_size);
    if (!is_mapped(system, address, end))
        return -ERROR_BAD_ADDRESS;
    if (new_end < end)
        unmap(core, (Mapping){new_end, end});
    if (new_end <= end)
        return (int64_t)address;
    if (is_free(system, end, new_end)) {
        map(core, end, new_end - end);
        return (int64_t)address;
    }
    int64_t moved = flags ? map_anywhere(core, new_end - address) : -ERROR_NO_MEMORY;
    if (moved < 0 || !fill(core, (uint64_t)moved, address, end - address))
        return -ERROR_NO_MEMORY;
    unmap(core, (Mapping){address, end});
    return moved;
}
