// Where a test's arrays lie in memory.
#include "emu/grade/assignment/reader.h"

#include "isa/support/bounds.h"
#include "isa/support/text.h"

#include <inttypes.h>
#include <strings.h>

// Far from where programs put their own data. Every array starts in bank 0 of any usual memory.
enum { USUAL_BASE = 0x28000000, ARRAY_ALIGNMENT = 1024 };

// With word memories, a place is the name of one plus a number of words.
static bool read_word_place(Reader *reader, const YamlNode *node, const Isa *isa,
                            DataArray *array) {
    const YamlNode *at = yaml_child(node, "at");
    const char *text = at ? at->text : array->name;
    for (const WordMemory *memory = isa->memories; memory < isa->memories + isa->memory_count;
         memory++) {
        if (!starts_in_any_case(text, memory->name))
            continue;
        const char *rest = text + strlen(memory->name);
        rest += strspn(rest, " ");
        int64_t word = 0;
        if (*rest && (*rest != '+' || !text_to_integer(rest + 1 + strspn(rest + 1, " "), &word)))
            break;
        if (word < 0 || word > (int64_t)memory->words - array->length)
            return error_on(reader, node, "%s does not fit in %s, which has %u words", array->name,
                            memory->name, memory->words);
        array->is_fixed = true;
        array->address = memory->address + (uint32_t)word * isa->word_bytes;
        return (array->type == isa->usual_type && array->size == isa->word_bytes) ||
               error_on(reader, node, "this machine's memories hold only %s",
                        type_name(isa->usual_type));
    }
    return error_on(reader, node, "on this machine an array needs a place, as in `at: %s+2048`",
                    isa->memories[isa->memory_count - 1].name);
}

bool read_place(Reader *reader, const YamlNode *node, const Test *test, DataArray *array) {
    const YamlNode *at = yaml_child(node, "at");
    uint64_t address = 0;
    const Isa *isa = settings_isa(&test->task.settings);
    if (isa->memory_count)
        return read_word_place(reader, node, isa, array);
    if (!at) {
        array->guard = (uint32_t)test->task.settings.mvl * sizeof(uint64_t);
        return true;
    }
    if (!field_element(reader, at, &test->task, TYPE_INT64, &address))
        return false;
    if (address >= LIMIT_MEMORY_BYTES || address % array->size)
        return error_on(reader, at, "at takes an address that is a multiple of %u", array->size);
    array->is_fixed = true;
    array->address = (uint32_t)address;
    return true;
}

static bool overlap(const DataArray *a, const DataArray *b) {
    return a->address - a->guard < b->address + array_bytes(b) + b->guard &&
           b->address - b->guard < a->address + array_bytes(a) + a->guard;
}

bool lay_out(Reader *reader, const YamlNode *node, Test *test) {
    uint64_t memory = (uint64_t)test->task.settings.memory_bytes;
    uint64_t room = 0;
    array_each (array, &test->arrays)
        room += array->is_fixed
                    ? 0
                    : rounded_up(array->guard, ARRAY_ALIGNMENT) +
                          rounded_up(array_bytes(array) + array->guard, ARRAY_ALIGNMENT);
    if (room > memory)
        return error_on(reader, node,
                        "the data and its guards need %" PRIu64 " bytes, and "
                        "memory_bytes is %" PRIu64,
                        room, memory);
    // Where there is a calling convention, the stack and the heap lie above all data.
    uint64_t spare = settings_isa(&test->task.settings)->saved_registers ? (memory - room) / 2 : 0;
    uint64_t next = (memory - room - spare) / ARRAY_ALIGNMENT * ARRAY_ALIGNMENT;
    next = next < USUAL_BASE ? next : USUAL_BASE;
    test->own_memory = room ? next : memory;
    array_each (array, &test->arrays) {
        if (!array->is_fixed) {
            array->address = (uint32_t)(next + rounded_up(array->guard, ARRAY_ALIGNMENT));
            next = rounded_up(array->address + array_bytes(array) + array->guard, ARRAY_ALIGNMENT);
        }
        if (array->address + array_bytes(array) > memory)
            return error_on(reader, node, "%s would leave memory", array->name);
        for (const DataArray *earlier = test->arrays.items; earlier < array; earlier++)
            if (overlap(earlier, array))
                return error_on(reader, node, "%s and %s overlap", earlier->name, array->name);
    }
    return true;
}
