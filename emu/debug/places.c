// The places in the code that commands name.
#include "emu/debug/commands.h"

#include "asm/common/source.h"
#include "isa/support/host.h"
#include "isa/support/suggest.h"
#include "isa/support/text.h"

#include <ctype.h>
#include <inttypes.h>

static bool find_file(const Image *image, const char *name, size_t length, uint32_t *file) {
    for (*file = 0; *file < image->files.count; ++*file) {
        const char *path = image->files.items[*file];
        size_t spare = strlen(path) - length;
        if (strlen(path) >= length && strncmp(path + spare, name, length) == 0 &&
            (!spare || path[spare - 1] == '/'))
            return true;
    }
    return false;
}

static bool find_line(const Image *image, uint32_t file, int64_t wanted, Instructions *found) {
    uint32_t line = UINT32_MAX;
    array_each (source, &image->lines)
        if (source->file == file && source->line >= wanted && source->line < line)
            line = source->line;
    bool continues = false;
    for (uint32_t i = 0; i < image->lines.count; i++) {
        bool matches = image->lines.items[i].file == file && image->lines.items[i].line == line;
        if (matches && !continues)
            array_push(found, i);
        continues = matches;
    }
    return found->count;
}

static bool find_label(const Image *image, const char *name, Instructions *found, Buffer *problem) {
    const ImageSymbol *symbol = image_find_symbol(image, name);
    uint32_t index = 0;
    if (symbol && symbol->kind == SYMBOL_CODE && image_code_index(image, symbol->address, &index)) {
        while (index < image->code.count && image->code.items[index].untimed)
            index++;
        if (index < image->code.count)
            array_push(found, index);
        else
            buffer_printf(problem, "no instruction follows the label '%s'", name);
        return found->count;
    }
    if (symbol) {
        buffer_printf(problem, "'%s' labels data, not code; try `watch %s`", name, name);
        return false;
    }
    Suggestion nearest = suggestion_for(name);
    array_each (other, &image->symbols)
        if (other->kind == SYMBOL_CODE)
            suggestion_offer(&nearest, other->name);
    buffer_printf(problem, "there is no label '%s'", name);
    if (suggestion_likely(&nearest))
        buffer_printf(problem, "; did you mean '%s'?", nearest.best);
    return false;
}

const char *source_text(const Session *session, uint32_t file, Buffer *storage) {
    if (!session->source || !file)
        return session->source;
    const char *path = session->debugger.image->files.items[file];
    return host_read_regular_text(session->subject.host, path, storage) ? NULL
                                                                        : buffer_text(storage);
}

// The source's next instruction, or the count of them all.
static uint32_t present_instruction(const Debugger *debugger) {
    uint32_t here = debugger_node(debugger)->next;
    while (here < debugger->image->code.count && debugger->image->code.items[here].untimed)
        here++;
    return here;
}

static bool is_label(const char *place) {
    const char *colon = strrchr(place, ':');
    int64_t line = 0;
    return !text_to_integer(colon ? colon + 1 : place, &line);
}

bool find_source_line(Session *session, const char *place, SourceLine *line) {
    const Image *image = session->debugger.image;
    if (!image->code.count)
        return refuse(session, "the program has no instructions");
    if (*place && is_label(place)) {
        FREED_BY(instructions_free) Instructions found = {0};
        bool exists = find_label(image, place, &found, &session->problem);
        if (exists)
            *line = image->lines.items[found.items[0]];

        return exists;
    }
    const char *colon = strrchr(place, ':');
    const char *digits = colon ? colon + 1 : place;
    int64_t number = 0;
    text_to_integer(digits, &number);
    number = number > INT32_MAX ? INT32_MAX : number;
    *line = (SourceLine){0};
    if (colon && !find_file(image, place, (size_t)(colon - place), &line->file))
        return refuse(session, "the program has no file '%.*s'", (int)(colon - place), place);
    if (!isdigit((unsigned char)*digits)) {
        if (colon)
            return refuse(session, "+N and -N count from the present line, and take no file");
        uint32_t here = present_instruction(&session->debugger);
        here -= here == image->code.count;
        line->file = image->lines.items[here].file;
        number += image_place(image, here).line;
    }
    line->line = (uint32_t)number;
    return number >= 1 || refuse(session, "lines count from 1");
}

// An instruction carries the line of its macro's call, so a line of the body has none.
static bool check_outside_macros(Session *session, SourceLine wanted) {
    FREED_BY(buffer_free) Buffer storage = {0};
    const char *text = source_text(session, wanted.file, &storage);
    Block block = split_source(&session->report.arena, text ? text : "", wanted.file);

    for (const SourceText *line = block.lines; line < block.lines + block.count; line++)
        if (line->mark == BLOCK_MACRO && line->number <= wanted.line &&
            wanted.line <= line[line->distance].number)
            return refuse(session,
                          "line %u is in the macro of lines %u to %u; name a line that calls it, "
                          "and `step` from there",
                          wanted.line, line->number, line[line->distance].number);
    return true;
}

// As `*$pc+4`, or as places are shown: `main+0x1c`, and where there are no lines `0x10234`.
static bool is_address(const Image *image, const char *place) {
    return *place == '*' || (is_label(place) && strchr(place + 1, '+')) ||
           (image->is_linked && strncmp(place, "0x", 2) == 0);
}

static bool find_address(Session *session, const char *text, Instructions *found) {
    const Image *image = session->debugger.image;
    int64_t address = 0;
    uint32_t index = 0;
    if (!read_integer(session, text, "the address", 0, INT64_MAX, &address))
        return false;
    if (!image_code_index(image, (uint64_t)address, &index) || index == image->code.count)
        return refuse(session, "no instruction begins at 0x%" PRIx64, (uint64_t)address);
    array_push(found, index);
    return true;
}

bool find_place(Session *session, const char *place, Instructions *found) {
    const Image *image = session->debugger.image;
    if (!*place) {
        uint32_t here = present_instruction(&session->debugger);
        if (here < image->code.count)
            array_push(found, here);
        return found->count ||
               refuse(session, "there is no instruction here; name a line or a label");
    }
    if (is_address(image, place))
        return find_address(session, place + (*place == '*'), found);
    if (is_label(place))
        return find_label(image, place, found, &session->problem);
    if (image->is_linked)
        return refuse(session, "this program has no lines; name a function, or an *ADDRESS");
    SourceLine line = {0};
    return find_source_line(session, place, &line) && check_outside_macros(session, line) &&
           (find_line(image, line.file, line.line, found) ||
            refuse(session, "there is no instruction at or after line %u", line.line));
}
