// Memory as strings, and code as instructions.
#include "emu/debug/commands.h"

#include "isa/support/text.h"

#include <inttypes.h>

enum { MOST_CHARACTERS = 1024, MOST_STRINGS = 256 };
enum { LISTED = 10, LISTED_BEFORE = 4, MOST_EACH_SIDE = 256 };

// UTF-8 stays text, and any other byte that is not plain ASCII becomes an escape.
static const char *quoted(Session *session, const Buffer *bytes) {
    Buffer text = {0};
    for (size_t at = 0, size = 0; at < bytes->length; at += size) {
        int32_t character = 0;
        size = text_next(bytes->data + at, bytes->length - at, &character);
        if (size > 1)
            buffer_append(&text, bytes->data + at, size);
        else
            add_character(&text, (uint8_t)bytes->data[at], '"');
    }
    return report_keep(&session->report, &text);
}

void show_strings(Session *session, Location from, int64_t count) {
    Scope scope = debugger_scope(&session->debugger);
    const Memory *memory = &machine_storage(scope.machine, scope.thread.node)->memory;
    uint64_t address = from.first;
    for (int64_t i = 0; i < count && i < MOST_STRINGS && memory_contains(memory, address, 1); i++) {
        Location start = {IN_MEMORY, ITEM_INT8, address, 1};
        bool has_ended = false;
        FREED_BY(buffer_free) Buffer bytes = {0};
        while (!has_ended && bytes.length < MOST_CHARACTERS &&
               memory_contains(memory, address, 1)) {
            char byte = (char)location_read(scope, start, address++ - start.first).bits;
            has_ended = !byte;
            if (byte)
                buffer_add_char(&bytes, byte);
        }
        answer(session, "%s: \"%s\"%s", location_text(session, start), quoted(session, &bytes),
               has_ended ? "" : "...");
        if (!i)
            put(session->facts, "value", bytes_value(buffer_text(&bytes), bytes.length));
    }
    if (count > MOST_STRINGS)
        answer(session, "  Only the first %d are shown.", MOST_STRINGS);
}

// From `first` up to but not including `end`.
static void show_code(Session *session, uint32_t first, uint64_t end) {
    const Image *image = session->debugger.image;
    for (uint32_t index = first; index == first || (index < end && index < image->code.count);
         index++) {
        put_integer(place_fact(session, add_fact(session, "instructions"), index), "address",
                    (int64_t)image_code_address(image, index));
        answer(session, "%s 0x%" PRIx64 "  %s",
               index == debugger_node(&session->debugger)->next ? "=>" : "  ",
               image_code_address(image, index), instruction_text(session, index));
    }
}

bool show_instructions(Session *session, Number address, int64_t count) {
    uint32_t index = 0;
    if (type_is_real(address.type) ||
        !image_code_index(session->debugger.image, address.bits, &index))
        return refuse(session, "that is not the address of an instruction; try `x/i $pc`");
    show_code(session, index, index + (uint64_t)count);
    return true;
}

static bool find_instruction(Session *session, const char *place, uint32_t *index) {
    FREED_BY(instructions_free) Instructions found = {0};
    if (!find_place(session, place, &found))
        return false;
    *index = found.items[0];
    return true;
}

// Session's two fields for listing hold an index plus 1.
bool list_code(Session *session, const char *place) {
    bool goes_back = strcmp(place, "-") == 0;
    bool goes_on = session->next_listed && (goes_back || !*place);
    uint32_t at = goes_back ? session->first_listed - 1 : session->next_listed - 1;
    if (!goes_on && !find_instruction(session, goes_back ? "" : place, &at))
        return false;
    uint32_t before = goes_back ? LISTED : goes_on ? 0 : LISTED_BEFORE;
    uint32_t first = at > before ? at - before : 0;
    if (first >= session->debugger.image->code.count)
        return refuse(session, "that was the end of the code");
    show_code(session, first, first + LISTED);
    session->first_listed = first + 1;
    session->next_listed = first + LISTED + 1;
    return true;
}

static const ImageSymbol *label_over(const Image *image, uint32_t index) {
    return image_symbol_at(image, SYMBOL_CODE, image_code_address(image, index));
}

bool do_disassemble(Session *session, const char *arguments) {
    const Image *image = session->debugger.image;
    uint32_t at = 0;
    if (!find_instruction(session, arguments, &at))
        return false;
    const ImageSymbol *label = label_over(image, at);
    uint32_t first = at;
    uint32_t end = at;
    while (first && at - first < MOST_EACH_SIDE && label_over(image, first - 1) == label)
        first--;
    while (end < image->code.count && end - at < MOST_EACH_SIDE && label_over(image, end) == label)
        end++;
    show_code(session, first, end);
    if (at - first == MOST_EACH_SIDE || end - at == MOST_EACH_SIDE)
        answer(session, "  At most %d are shown on each side; `x/Ni` shows any.", MOST_EACH_SIDE);
    return true;
}
