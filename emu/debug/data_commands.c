// The commands that read values.
#include "emu/debug/commands.h"

#include <inttypes.h>

// gdb's /NF: a count, a letter of "xotdufcsi", and a size letter of "bhwg". 0 for each that is left
// out.
typedef struct {
    int64_t count;
    char letter;
    unsigned size;
} Format;

static bool read_format(Session *session, const char **text, bool takes_count, Format *format) {
    static const char sizes[] = "bhwg";
    *format = (Format){0};
    if (**text != '/')
        return true;
    const char *word = take_word(session, text);
    char *at = NULL;
    format->count = strtoll(word + 1, &at, 10);
    if (at != word + 1 && (!takes_count || format->count < 1))
        return refuse(session, takes_count ? "the count must be at least 1"
                                           : "only `x` takes a count; write Y[0]@8 or Y[0..7]");
    for (; *at; at++) {
        const char *size = strchr(sizes, *at);
        if (size && takes_count)
            format->size = 1U << (size - sizes);
        else if (strchr("xotdufcsi", *at))
            format->letter = *at;
        else
            return refuse(session, "'%s' is no format: use x, o, t, d, u, f, c, s or i%s", word,
                          takes_count ? ", and for the size b, h, w or g" : "");
    }
    return true;
}

static ItemType formatted_type(ItemType type, Format format) {
    unsigned size = format.size ? format.size : item_size(type);
    bool is_real = type == ITEM_DOUBLE || type == ITEM_FLOAT;
    if ((format.letter == 'c' && !format.size) || type == ITEM_BIT)
        return type;
    if (size >= 4 &&
        (format.letter == 'f' || (is_real && !format.letter && size == item_size(type))))
        return size == 8 ? ITEM_DOUBLE : ITEM_FLOAT;
    return size == 8 ? ITEM_INT64 : size == 4 ? ITEM_INT32 : size == 2 ? ITEM_INT16 : ITEM_INT8;
}

static void show_formatted(Session *session, const char *label, Datum value, Format format) {
    if (value.is_location) {
        value.location.type = formatted_type(value.location.type, format);
        value.location.follows_type = false;
    } else if (format.letter == 'd' || format.letter == 'u' || format.letter == 'o')
        value.number = integer_number(number_as_integer(value.number));
    show_value(session, label, value, (char)(strchr("xotuc", format.letter) ? format.letter : 0));
}

static bool value_of(Session *session, const char *text, Datum *value) {
    Vocabulary vocabulary = vocabulary_here(session);
    const Expr *expression = parse_expression(&vocabulary, text);
    return expression &&
           evaluate_value(debugger_scope(&session->debugger), expression, value, &session->problem);
}

// It starts at memory that is named, and otherwise at the address that is the value.
static bool examine(Session *session, const char *text, Format format) {
    Scope scope = debugger_scope(&session->debugger);
    int64_t count = format.count ? format.count : 1;
    Datum value;
    if (!value_of(session, text, &value))
        return false;
    if (format.letter == 'i')
        return show_instructions(session,
                                 value.is_location && !value.location.is_array
                                     ? location_read(scope, value.location, 0)
                                     : value.number,
                                 count);
    bool is_text = format.letter == 's' || (format.letter == 'c' && !format.size);
    if ((!value.is_location || value.location.id != IN_MEMORY) &&
        !value_of(session, formatted(&session->report, is_text ? "*(char*)(%s)" : "*(%s)", text),
                  &value))
        return false;
    if (!locate_memory(scope, is_text ? ITEM_INT8 : formatted_type(value.location.type, format),
                       (int64_t)value.location.first, count, &value.location, &session->problem))
        return false;
    if (format.letter == 's')
        show_strings(session, value.location, count);
    else
        show_formatted(session, text, value, format);
    return true;
}

static bool print_text(Session *session, const char *text, Format format) {
    Datum value;
    if (format.letter == 's' || format.letter == 'i')
        return examine(session, text, format);
    if (!value_of(session, text, &value))
        return false;
    show_formatted(session, text, value, format);
    return true;
}

bool do_print(Session *session, const char *arguments) {
    Format format;
    if (!read_format(session, &arguments, false, &format))
        return false;
    return is_assignment(session, arguments) ? do_set(session, arguments)
                                             : print_text(session, arguments, format);
}

bool do_examine(Session *session, const char *arguments) {
    Format format;
    return read_format(session, &arguments, true, &format) && examine(session, arguments, format);
}

void list_displays(Session *session) {
    if (!session->displays.count)
        answer(session, "There are no displays.");
    array_each (display, &session->displays)
        answer(session, "%d: %s%s", display->number,
               display->format ? formatted(&session->report, "/%c ", display->format) : "",
               display->text);
}

void show_displays(Session *session) {
    json_t *facts = session->facts;
    array_each (display, &session->displays) {
        // What `print` would say of the answer is said of the display.
        session->facts = add_fact(session, "displays");
        put_integer(session->facts, "number", display->number);
        put(session->facts, "expression", text_value(display->text));
        buffer_printf(&session->report.text, "%d: ", display->number);
        if (!print_text(session, display->text, (Format){.letter = display->format}))
            answer(session, "%s has no value: %s", display->text, session->problem.data);
        buffer_truncate(&session->problem, 0);
        session->facts = facts;
    }
}

bool do_display(Session *session, const char *arguments) {
    Format format;
    Datum value;
    if (!read_format(session, &arguments, false, &format) ||
        (*arguments && !value_of(session, arguments, &value)))
        return false;
    if (*arguments)
        array_push(&session->displays,
                   (Display){++session->last_display, arena_string(&session->arena, arguments),
                             format.letter});
    show_displays(session);
    return true;
}

bool do_undisplay(Session *session, const char *arguments) {
    if (!*arguments)
        session->displays.count = 0;
    while (*arguments) {
        const char *word = take_word(session, &arguments);
        int64_t low = 0;
        int64_t high = 0;
        bool is_range = read_range(word, &low, &high);
        size_t kept = 0;
        array_each (display, &session->displays)
            if (!is_range || display->number < low || display->number > high)
                session->displays.items[kept++] = *display;
        if (kept == session->displays.count)
            return refuse(session, "there is no display '%s'", word);
        session->displays.count = kept;
    }
    return true;
}

bool do_writer(Session *session, const char *arguments) {
    Debugger *debugger = &session->debugger;
    Report *report = &session->report;
    Datum value;
    if (!value_of(session, arguments, &value))
        return false;
    if (!value.is_location || value.location.count != 1)
        return refuse(session,
                      "name one element, as in `writer V1[3]`, `writer Y[3]` or `writer R1`");
    if (control_at(debugger->image, value.location))
        return refuse(session, "for a control register, use `watch` and `reverse-continue`");
    Location element = location_element(value.location, 0);
    Writer writer = debugger_writer(debugger, element);
    if (writer.kind == WRITER_INTERRUPTED)
        return refuse(session, "interrupted");
    const char *subject =
        formatted(report, "%s = %s", location_text(session, element),
                  number_text(session, location_read(debugger_scope(debugger), element, 0), 0));
    const char *before = number_text(session, writer.before, 0);
    if (writer.kind == WRITER_NONE)
        answer(session, "%s, as at the start: nothing has written it", subject);
    else if (writer.kind == WRITER_MESSAGE)
        answer(session, "%s, from the active message", subject);
    else if (writer.kind == WRITER_USER)
        answer(session, "%s, written over %s by your `set`", subject, before);
    else
        answer(
            session, "%s, written over %s by %s\n  which started at cycle %" PRId64 "%s%s", subject,
            before, instruction_text(session, writer.instruction), writer.schedule.start,
            writer.schedule.strip ? formatted(report, ", in strip %" PRIu64, writer.schedule.strip)
                                  : "",
            writer.is_handler ? ", in a handler" : "");
    put(session->facts, "line",
        writer.kind == WRITER_INSTRUCTION
            ? json_integer(image_place(debugger->image, writer.instruction).line)
            : json_null());
    return true;
}
