// `list`: the source around a line. An image has only its instructions to show.
#include "emu/debug/commands.h"

#include "emu/render/run_report.h"
#include "isa/support/text.h"

#include <ctype.h>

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
    json_t *fact = add_fact(session, "lines");
    put_integer(fact, "line", line);
    put(fact, "text", bytes_value(text, length));
    Buffer spaced = {0};
    for (size_t i = 0; i < length; i++)
        buffer_repeat(&spaced, (char)(text[i] == '\t' ? ' ' : text[i]),
                      text[i] == '\t' ? TAB_STOP - spaced.length % TAB_STOP : 1);
    answer(session, "%c%s %3u%s%s", has_break ? 'b' : ' ', is_next ? "=>" : "  ", line,
           length ? "  " : "", report_keep(&session->report, &spaced));
}

// These two return the line after the last that they showed.
static uint32_t list_text(Session *session, const char *text, uint32_t first, uint32_t last) {
    uint32_t line = 1;
    for (TextLine typed = {0}; line <= last && text_next_line(text, &typed); line++)
        if (line >= first)
            show_line(session, line, typed.text, (size_t)typed.length);
    return line;
}

static uint32_t list_instructions(Session *session, uint32_t first, uint32_t last) {
    const Image *image = session->debugger.image;
    uint32_t after = first;
    for (size_t i = 0; i < image->code.count; i++) {
        SourceLine source = image->lines.items[i];
        if (source.file == session->listed_file && source.line > last)
            after = last + 1;
        if (source.file != session->listed_file || source.line < first || source.line > last)
            continue;
        const char *text = statement_text(&session->report, image, i);
        show_line(session, source.line, text, strlen(text));
        after = source.line >= after ? source.line + 1 : after;
    }
    return after;
}

typedef struct {
    uint32_t file, first, last;
} Extent;

static Extent lines_from(uint32_t file, uint32_t first) {
    return (Extent){file, first, first + LINES_SHOWN - 1};
}

static Extent lines_up_to(uint32_t file, uint32_t last) {
    return (Extent){file, last > LINES_SHOWN ? last - LINES_SHOWN + 1 : 1, last};
}

// FIRST,LAST, of which either may be left out. A LAST of +N counts from FIRST.
static bool choose_range(Session *session, const char *text, const char *comma, Extent *extent) {
    const char *head = arena_copy(&session->report.arena, text, (size_t)(comma - text));
    const char *tail = comma + 1 + strspn(comma + 1, " \t");
    const char *start = take_word(session, &head);
    SourceLine first = {0};
    SourceLine last = {0};
    if (*head || (!*start && !*tail))
        return refuse(session, "write a range as in `list 5,8`");
    if (!find_source_line(session, start, &first) ||
        !find_source_line(session, tail + (*start && *tail == '+'), &last))
        return false;
    if (*start && *tail == '+')
        last.line += first.line;
    if (*start && (*tail == '+' || isdigit((unsigned char)*tail)))
        last.file = first.file;
    *extent = !*tail    ? lines_from(first.file, first.line)
              : !*start ? lines_up_to(last.file, last.line)
                        : (Extent){first.file, first.line, last.line};
    return !*start || !*tail || (first.file == last.file && first.line <= last.line) ||
           refuse(session, "that range has no lines");
}

static bool choose_lines(Session *session, const char *place, Extent *extent) {
    bool goes_back = strcmp(place, "-") == 0;
    const char *comma = strchr(place, ',');
    SourceLine centre = {0};
    if (comma)
        return choose_range(session, place, comma, extent);
    if (!find_source_line(session, goes_back ? "" : place, &centre))
        return false;
    if (goes_back && session->next_listed)
        *extent = lines_up_to(session->listed_file, session->first_listed - 1);
    else if (goes_back)
        *extent = lines_up_to(centre.file, centre.line - 1);
    else if (!*place && session->next_listed)
        *extent = lines_from(session->listed_file, session->next_listed);
    else
        *extent =
            lines_from(centre.file, centre.line > LINES_BEFORE ? centre.line - LINES_BEFORE : 1);
    return true;
}

bool do_list(Session *session, const char *arguments) {
    if (session->debugger.image->is_linked)
        return list_code(session, arguments);
    Extent extent = {0};
    if (!choose_lines(session, arguments, &extent))
        return false;
    session->listed_file = extent.file;
    FREED_BY(buffer_free) Buffer included = {0};
    const char *text = source_text(session, extent.file, &included);
    uint32_t after = text ? list_text(session, text, extent.first, extent.last)
                          : list_instructions(session, extent.first, extent.last);

    if (after > extent.first) {
        session->first_listed = extent.first;
        session->next_listed = after;
    } else {
        answer(session, "That is the %s of %s.", extent.last ? "end" : "start",
               session->debugger.image->files.items[extent.file]);
    }
    return true;
}
