#include "emu/core/memory.h"

enum { PAGE_ALIGNMENT = 64 };

static uint64_t later(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static uint64_t earlier(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

// Element i gets the pattern's element `index + i * direction`. Only one period is computed and the
// rest is copied, because filling its pages is much of the cost of a short run.
static void fill_elements(const Pattern *pattern, uint8_t *bytes, uint64_t size, int64_t index,
                          int direction) {
    unsigned width = pattern_size(pattern);
    uint64_t filled = 0;
    for (uint64_t end = earlier(size, (uint64_t)pattern->period * width); filled < end;
         filled += width, index += direction) {
        uint64_t bits = pattern_element(pattern, (uint64_t)index);
        if (width == 8)
            memcpy(bytes + filled, &bits, 8);
        else
            memcpy(bytes + filled, &bits, width);
    }
    for (; filled < size; filled *= 2)
        memcpy(bytes + filled, bytes, earlier(filled, size - filled));
}

// Below an array's element 0, its pattern runs backwards.
static void fill_from_input(const Input *input, uint8_t *page, uint64_t start) {
    const Pattern *pattern = &input->pattern;
    unsigned width = pattern_size(pattern);
    uint64_t origin = input->address;
    uint64_t from = later(start, origin - input->before);
    uint64_t to = earlier(start + PAGE_BYTES, origin);
    if (from < to)
        fill_elements(pattern, page + (from - start), to - from, (int64_t)((origin - from) / width),
                      -1);
    from = later(start, origin);
    to = earlier(start + PAGE_BYTES, origin + input->size);
    if (from < to)
        fill_elements(pattern, page + (from - start), to - from, (int64_t)((from - origin) / width),
                      1);
    uint64_t terminator = origin + (uint64_t)input->string_length * width;
    if (input->role == INPUT_STRING && terminator - start < PAGE_BYTES)
        memset(page + (terminator - start), 0, width);
}

static void fill_from_segments(const Image *image, uint8_t *page, uint64_t start) {
    const Segment *segments = image->segments.items;
    size_t low = 0;
    for (size_t high = image->segments.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (segments[middle].address + segments[middle].bytes.length <= start)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < image->segments.count && segments[low].address < start + PAGE_BYTES; low++) {
        const Segment *segment = &segments[low];
        uint64_t from = later(start, segment->address);
        uint64_t to = earlier(start + PAGE_BYTES, segment->address + segment->bytes.length);
        memcpy(page + (from - start), segment->bytes.data + (from - segment->address), to - from);
    }
}

uint8_t *memory_commit(Memory *memory, uint64_t address) {
    uint8_t ***table = &memory->tables[address / TABLE_BYTES % TABLE_COUNT];
    if (memory->committed >= memory->commit_limit)
        return NULL;
    uint8_t *page = aligned_alloc(PAGE_ALIGNMENT, PAGE_BYTES);
    if (!page)
        return NULL;
    if (!*table)
        *table = (uint8_t **)allocate(TABLE_PAGES, sizeof(uint8_t *));
    memset(page, 0, PAGE_BYTES);
    uint64_t start = address - address % PAGE_BYTES;
    array_each (input, &memory->image->inputs)
        fill_from_input(input, page, start);
    fill_from_segments(memory->image, page, start);
    (*table)[address >> PAGE_BITS & (TABLE_PAGES - 1)] = page;
    memory->committed += PAGE_BYTES;
    return page + address % PAGE_BYTES;
}

// Exactly one of `into` and `from` is given.
static bool copy(Memory *memory, uint64_t address, size_t size, char *into, const char *from) {
    if (!memory_contains(memory, address, size))
        return false;
    for (size_t copied = 0, run = 0; copied < size; copied += run) {
        uint8_t *bytes = memory_at(memory, address + copied);
        if (!bytes)
            return false;
        run = memory_run(address + copied, size - copied);
        if (into)
            memcpy(into + copied, bytes, run);
        else if (from)
            memcpy(bytes, from + copied, run);
    }
    return true;
}

bool memory_read(Memory *memory, uint64_t address, void *bytes, size_t size) {
    return copy(memory, address, size, bytes, NULL);
}

bool memory_write(Memory *memory, uint64_t address, const void *bytes, size_t size) {
    return copy(memory, address, size, NULL, bytes);
}

void memory_hold(Memory *memory, Holder *holder) {
    uint64_t left = memory->committed / PAGE_BYTES;
    for (size_t i = 0; left; i++) {
        if (!memory->tables[i])
            continue;
        uint8_t **table = hold_items(holder, memory->tables[i], TABLE_PAGES);
        for (size_t page = 0; left && page < TABLE_PAGES; page++)
            if (table[page]) {
                hold_aligned(holder, table[page], PAGE_BYTES);
                left--;
            }
    }
}

static bool peek_untouched(const Memory *memory, uint64_t address, void *bytes, size_t size) {
    Memory fresh = {.image = memory->image,
                    .low = memory->low,
                    .size = memory->size,
                    .commit_limit = PAGE_BYTES};
    bool read = memory_read(&fresh, address, bytes, size);
    Holder holder = {.frees = true};
    memory_hold(&fresh, &holder);
    holder_finish(&holder);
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
