// The commands that read and change values.
#include "emu/debug/commands.h"

#include "isa/support/text.h"

#include <inttypes.h>

// gdb's /NF: a count, a letter of "xtdf", and a size letter of "bhwg". 0 for each that is left out.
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
        else if (strchr("xtdf", *at))
            format->letter = *at;
        else
            return refuse(session, "'%s' is no format: use x, t, d or f%s", word,
                          takes_count ? ", and for the size b, h, w or g" : "");
    }
    return true;
}

static ItemType formatted_type(ItemType type, Format format) {
    unsigned size = format.size ? format.size : item_size(type);
    bool is_real = type == ITEM_DOUBLE || type == ITEM_FLOAT;
    if (size >= 4 &&
        (format.letter == 'f' || (is_real && !format.letter && size == item_size(type))))
        return size == 8 ? ITEM_DOUBLE : ITEM_FLOAT;
    return size == 8 ? ITEM_INT64 : size == 4 ? ITEM_INT32 : size == 2 ? ITEM_INT16 : ITEM_INT8;
}

static void show_formatted(Session *session, const char *label, Value value, Format format) {
    if (value.is_location)
        value.location.type = formatted_type(value.location.type, format);
    else if (format.letter == 'd')
        value.number = integer_number(number_as_integer(value.number));
    show_value(session, label, value,
               (char)(format.letter == 'x' || format.letter == 't' ? format.letter : 0));
}

static bool value_of(Session *session, const char *text, Value *value) {
    Vocabulary vocabulary = vocabulary_here(session);
    const Expression *expression = parse_expression(&vocabulary, text);
    return expression &&
           evaluate_value(debugger_scope(&session->debugger), expression, value, &session->problem);
}

static bool print_text(Session *session, const char *text, Format format) {
    Value value;
    if (!value_of(session, text, &value))
        return false;
    show_formatted(session, text, value, format);
    return true;
}

bool do_print(Session *session, const char *arguments) {
    Format format;
    return read_format(session, &arguments, false, &format) &&
           print_text(session, arguments, format);
}

// It starts at memory that is named, and otherwise at the address that is the value.
bool do_examine(Session *session, const char *arguments) {
    Scope scope = debugger_scope(&session->debugger);
    Format format;
    Value value;
    if (!read_format(session, &arguments, true, &format) || !value_of(session, arguments, &value) ||
        ((!value.is_location || value.location.id != IN_MEMORY) &&
         !value_of(session, formatted(&session->report, "*(%s)", arguments), &value)) ||
        !locate_memory(scope, formatted_type(value.location.type, format),
                       (int64_t)value.location.first, format.count ? format.count : 1,
                       &value.location, &session->problem))
        return false;
    show_formatted(session, arguments, value, format);
    return true;
}

void show_displays(Session *session) {
    array_each (display, &session->displays) {
        buffer_printf(&session->report.text, "%d: ", display->number);
        if (!print_text(session, display->text, (Format){.letter = display->format}))
            answer(session, "%s has no value: %s", display->text, session->problem.data);
        buffer_truncate(&session->problem, 0);
    }
    json_object_del(session->facts, "value");
    json_object_del(session->facts, "active");
}

bool do_display(Session *session, const char *arguments) {
    Format format;
    Value value;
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
        int64_t number = 0;
        size_t kept = 0;
        text_to_integer(word, &number);
        array_each (display, &session->displays)
            if (display->number != number)
                session->displays.items[kept++] = *display;
        if (kept == session->displays.count)
            return refuse(session, "there is no display '%s'", word);
        session->displays.count = kept;
    }
    return true;
}

static bool can_change(Session *session, Location location) {
    const Debugger *debugger = &session->debugger;
    if (machine_result(debugger->history.now.machine))
        return refuse(session, "the run is over; go back first, with `reverse-step`");
    if (location.id == REGISTER_R0)
        return refuse(session, "R0 is always zero");
    if (location.id != IN_MEMORY && debugger_node(debugger)->in_transfer)
        return refuse(session, "this node is in the middle of a network instruction; `step` or "
                               "`reverse-step` first");
    return location.count <= LIMIT_DUMP_VALUES ||
           refuse(session, "at most %d elements can be set at once", LIMIT_DUMP_VALUES);
}

static bool read_item(Session *session, const char **text, Location location, uint64_t *bits) {
    Vocabulary vocabulary = vocabulary_here(session);
    const Expression *expression = parse_leading_expression(&vocabulary, text);
    Number number = {0};
    if (!expression || !evaluate_number(debugger_scope(&session->debugger), expression, &number,
                                        &session->problem))
        return false;
    if (!number_to_item(number, location.type, bits))
        return refuse(session, "an %s cannot hold %s", item_name(location.type),
                      number_text(session, number, 0));
    if (location.id == REGISTER_VLR && *bits > vocabulary.mvl)
        return refuse(session, "VLR must be from 0 to MVL, which is %u", vocabulary.mvl);
    if ((location.id == REGISTER_VM || location.id == REGISTER_FLAG) && *bits > 1)
        return refuse(session, "a bit must be 0 or 1");
    return true;
}

// One value fills every element, and a list fills the first ones.
static bool read_items(Session *session, const char *text, Location *location, uint64_t *bits) {
    uint64_t count = 0;
    do {
        if (count == location->count)
            return refuse(session, "there is room for only %" PRIu64 " value%s", count,
                          plural(count));
        text++;
        if (!read_item(session, &text, *location, &bits[count++]))
            return false;
    } while (*text == ',');
    if (*text)
        return refuse(session, "expected ',' before '%.20s'", text);
    if (count > 1 && count < location->count) {
        location->count = count;
        location->is_whole = false;
    }
    for (; count < location->count; count++)
        bits[count] = bits[0];
    return true;
}

bool do_set(Session *session, const char *arguments) {
    Debugger *debugger = &session->debugger;
    const char *rest = arguments;
    const char *first = take_word(session, &rest);
    if ((strcmp(first, "var") == 0 || strcmp(first, "variable") == 0) && *rest != '=')
        arguments = rest;
    Vocabulary vocabulary = vocabulary_here(session);
    const Expression *target = parse_leading_expression(&vocabulary, &arguments);
    Value value;
    if (!target || !evaluate_value(debugger_scope(debugger), target, &value, &session->problem))
        return false;
    if (*arguments != '=' || !value.is_location)
        return refuse(session, "name a register or memory and its value, as in `set R1 = 5`");
    if (!can_change(session, value.location))
        return false;
    uint64_t *bits = allocate(value.location.count, sizeof *bits);
    bool changed = read_items(session, arguments, &value.location, bits) &&
                   (history_change(&debugger->history, debugger->focus, value.location, bits) ||
                    refuse(session, "the run has no memory left for that"));
    free(bits);
    if (changed)
        show_value(session, "", value, 0);
    return changed;
}

bool do_writer(Session *session, const char *arguments) {
    Debugger *debugger = &session->debugger;
    Report *report = &session->report;
    Value value;
    if (!value_of(session, arguments, &value))
        return false;
    if (!value.is_location || value.location.count != 1)
        return refuse(session,
                      "name one element, as in `writer V1[3]`, `writer Y[3]` or `writer R1`");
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
