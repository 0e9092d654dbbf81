// `list`: the source around a line. An image has only its instructions to show.
#include "emu/debug/commands.h"

#include "emu/report/run_report.h"
#include "isa/support/file.h"
#include "isa/support/text.h"

enum { LINES_SHOWN = 10, LINES_BEFORE = 4, TAB_STOP = 8 };

static bool is_at(const Image *image, uint32_t index, uint32_t file, uint32_t line) {
    return index < image->code.count && image->lines.items[index].file == file &&
           image->lines.items[index].line == line;
}

static void show_line(Session *session, uint32_t line, const char *text, size_t length) {
    const Debugger *debugger = &session->debugger;
    bool has_break = false;
    array_each (point, &debugger->points.all)
        array_each (index, &point->instructions)
            has_break |= point->kind == POINT_BREAK && !point->disabled &&
                         is_at(debugger->image, *index, session->listed_file, line);
    bool is_next =
        !debugger_focus_has_halted(debugger) &&
        is_at(debugger->image, debugger_node(debugger)->next, session->listed_file, line);
    Buffer spaced = {0};
    for (size_t i = 0; i < length; i++)
        buffer_repeat(&spaced, (char)(text[i] == '\t' ? ' ' : text[i]),
                      text[i] == '\t' ? TAB_STOP - spaced.length % TAB_STOP : 1);
    answer(session, "%c%s %3u%s%s", has_break ? 'b' : ' ', is_next ? "=>" : "  ", line,
           length ? "  " : "", report_keep(&session->report, &spaced));
}

// These two return the line after the last that they showed.
static uint32_t list_text(Session *session, const char *text, uint32_t first) {
    uint32_t line = 1;
    for (; *text && line < first + LINES_SHOWN; line++) {
        size_t length = strcspn(text, "\n");
        if (line >= first)
            show_line(session, line, text, length);
        text += length + (text[length] == '\n');
    }
    return line;
}

static uint32_t list_instructions(Session *session, uint32_t first) {
    const Image *image = session->debugger.image;
    uint32_t after = first;
    for (size_t i = 0, shown = 0; i < image->code.count; i++) {
        SourceLine source = image->lines.items[i];
        if (source.file != session->listed_file || source.line < first ||
            (shown++ >= LINES_SHOWN && source.line >= after))
            continue;
        const char *text = statement_text(&session->report, image, i);
        show_line(session, source.line, text, strlen(text));
        after = source.line >= after ? source.line + 1 : after;
    }
    return after;
}

static void centre_on(Session *session, uint32_t index, uint32_t line) {
    const Image *image = session->debugger.image;
    index -= index == image->code.count;
    session->listed_file = image->lines.items[index].file;
    line = line ? line : image_place(image, index).line;
    session->next_listed = line > LINES_BEFORE ? line - LINES_BEFORE : 1;
}

static bool choose_lines(Session *session, const char *place) {
    const Debugger *debugger = &session->debugger;
    if (!debugger->image->code.count)
        return refuse(session, "the program has no instructions");
    if (!*place) {
        if (!session->next_listed)
            centre_on(session, debugger_node(debugger)->next, 0);
        return true;
    }
    Instructions found = {0};
    const char *colon = strrchr(place, ':');
    int64_t line = 0;
    text_to_integer(colon ? colon + 1 : place, &line);
    bool exists = find_code(debugger->image, place, &found, &session->problem);
    if (exists)
        centre_on(session, found.items[0], (uint32_t)line);
    array_free(&found);
    return exists;
}

bool do_list(Session *session, const char *arguments) {
    if (!choose_lines(session, arguments))
        return false;
    const char *path = session->debugger.image->files.items[session->listed_file];
    uint32_t first = session->next_listed;
    Buffer included = {0};
    const char *text = session->source;
    if (text && session->listed_file)
        text = file_is_special(path) || file_read_text(path, &included) ? NULL
                                                                        : buffer_text(&included);
    uint32_t after = text ? list_text(session, text, first) : list_instructions(session, first);
    buffer_free(&included);
    if (after > first)
        session->next_listed = after;
    else
        answer(session, "That is the end of %s.", path);
    return true;
}
