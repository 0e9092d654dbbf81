#include "emu/debug/commands.h"

#include "emu/render/assumptions.h"
#include "emu/render/table.h"
#include "isa/support/suggest.h"
#include "isa/support/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <strings.h>

typedef struct {
    const char *name, *spellings, *arguments;
    Action *action;
    bool repeats;
    const char *meaning;
} DebugCommand;

static const DebugCommand commands[] = {
#define COMMAND(name, spellings, arguments, function, ...)                                         \
    {name, spellings, arguments, do_##function, __VA_ARGS__},
#include "emu/debug/commands.def"
#undef COMMAND
};

static const char blanks[] = " \t\r\n";

bool refuse(Session *session, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&session->problem, format, arguments);
    va_end(arguments);
    return false;
}

void answer(Session *session, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_line(&session->report, arena_vprintf(&session->report.arena, format, arguments));
    va_end(arguments);
}

json_t *add_fact(Session *session, const char *list) {
    json_t *facts = json_object_get(session->facts, list);
    return push_object(facts ? facts : put_array(session->facts, list));
}

json_t *place_fact(const Session *session, json_t *fact, uint32_t instruction) {
    Place place = image_place(session->debugger.image, instruction);
    put(fact, "file", text_value(place.file));
    put_integer(fact, "line", place.line);
    if (place.address)
        put_integer(fact, "address", (int64_t)place.address);
    return fact;
}

const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

const char *take_word(Session *session, const char **text) {
    size_t length = strcspn(*text, blanks);
    const char *word = arena_copy(&session->report.arena, *text, length);
    *text += length + strspn(*text + length, blanks);
    return word;
}

Vocabulary vocabulary_here(Session *session) {
    const Node *node = debugger_node(&session->debugger);
    return (Vocabulary){session->debugger.image, node->core.mvl, &session->report.arena,
                        &session->problem};
}

bool read_integer(Session *session, const char *text, const char *what, int64_t low, int64_t high,
                  int64_t *value) {
    Vocabulary vocabulary = vocabulary_here(session);
    const Expr *expression = parse_expression(&vocabulary, text);
    Number number = {0};
    if (!expression || !evaluate_number(debugger_scope(&session->debugger), expression, &number,
                                        &session->problem))
        return false;
    *value = number_as_integer(number);
    return (*value >= low && *value <= high && (double)*value == number_as_real(number)) ||
           refuse(session, "%s must be a whole number from %" PRId64 " to %" PRId64, what, low,
                  high);
}

bool read_range(const char *word, int64_t *low, int64_t *high) {
    char *end = NULL;
    *low = *high = strtoll(word, &end, 10);
    if (*end == '-' && isdigit((unsigned char)end[1]))
        *high = strtoll(end + 1, &end, 10);
    return isdigit((unsigned char)*word) && !*end && *low <= *high;
}

static bool is_spelled(const DebugCommand *command, const char *word) {
    size_t length = strlen(word);
    for (const char *at = command->spellings; *at; at += strspn(at, " ")) {
        if (strcspn(at, " ") == length && strncasecmp(at, word, length) == 0)
            return true;
        at += strcspn(at, " ");
    }
    return strcasecmp(command->name, word) == 0;
}

static const DebugCommand *find_command(Session *session, const char *word) {
    const DebugCommand *found = NULL;
    size_t matches = 0;
    FREED_BY(buffer_free) Buffer names = {0};
    Suggestion nearest = suggestion_for(word);
    for (const DebugCommand *command = commands; command < commands + COUNT_OF(commands);
         command++) {
        if (is_spelled(command, word))
            return command;
        suggestion_offer(&nearest, command->name);
        if (*word && starts_in_any_case(command->name, word)) {
            buffer_printf(&names, "%s%s", matches++ ? ", " : "", command->name);
            found = command;
        }
    }

    if (matches > 1)
        refuse(session, "'%s' could be any of %s", word, names.data);
    else if (!matches && suggestion_likely(&nearest))
        refuse(session, "unknown command '%.40s'; did you mean `%s`?", word, nearest.best);
    else if (!matches)
        refuse(session, "unknown command '%.40s'; `help` lists them", word);
    return matches == 1 ? found : NULL;
}

bool do_help(Session *session, const char *arguments) {
    const DebugCommand *only = *arguments ? find_command(session, arguments) : NULL;
    if (*arguments && !only)
        return false;
    Table table = {&session->report, "lll"};
    for (const DebugCommand *command = commands; command < commands + COUNT_OF(commands); command++)
        if (!only || command == only)
            table_row(
                &table, formatted(&session->report, "%s %s", command->name, command->arguments),
                formatted(&session->report, "%.*s",
                          (int)strcspn(command->spellings, only ? "" : " "), command->spellings),
                command->meaning);
    table_finish(&table);
    if (!only || strstr(only->arguments, "EXPR") || only->action == do_examine)
        answer(session,
               "An EXPR is as in C, over registers, labels, MVL, $node, $cycle and $pc: R3 < 64,\n"
               "V1[0], Y[60..70], *R1@4. (double)R3 converts, and *(double*)&R3 reads the bits.\n"
               "F is x (hex), o (octal), t (binary), d or u (integer), f (real), c (character),\n"
               "s (string) or i (instruction).");
    if (!only)
        answer(session, "An empty line repeats a step, and Ctrl-C interrupts a long one.");
    return true;
}

bool do_quit(Session *session, const char *arguments) {
    (void)arguments;
    session->has_quit = true;
    return true;
}

static void clear_answer(Session *session) {
    report_free(&session->report);
    buffer_truncate(&session->problem, 0);
    diagnostics_free(&session->diagnostics);
    json_decref(session->facts);
    session->facts = json_object();
}

void session_start(Session *session, const Image *image, Subject subject, const char *source,
                   Machine *machine, const volatile sig_atomic_t *interrupt) {
    *session = (Session){.subject = subject, .source = source, .facts = json_object()};
    session->output_shown = allocate(machine_node_count(machine), sizeof(size_t));
    debugger_start(&session->debugger, image, machine, usual_history_limits, interrupt);
    report_title(&session->report, &subject);
    assumptions_as_text(&session->report, image, AT_ONE_LENGTH);
    if (image->inputs.count)
        report_line(&session->report, "");
    show_news(session);
    show_position(session);
}

// Full-width punctuation is folded, as it is in a source.
static const char *tidied(Session *session, const char *line) {
    Buffer text = {0};
    text_fold(&text, line, strlen(line));
    while (text.length && strchr(blanks, text.data[text.length - 1]))
        buffer_truncate(&text, text.length - 1);
    line = report_keep(&session->report, &text);
    return line + strspn(line, blanks);
}

static size_t command_length(const char *line) {
    size_t length = *line == '?';
    while (isalpha((unsigned char)line[length]) || (length && line[length] == '-'))
        length++;
    return length ? length : strcspn(line, blanks);
}

bool session_execute(Session *session, const char *line) {
    clear_answer(session);
    line = tidied(session, line);
    if (!*line)
        line = arena_string(&session->report.arena, buffer_text(&session->repeated));
    if (!*line || *line == '#')
        return true;
    buffer_truncate(&session->repeated, 0);
    size_t length = command_length(line);
    const DebugCommand *command =
        find_command(session, arena_copy(&session->report.arena, line, length));
    if (!command)
        return false;
    const char *arguments = line + length + strspn(line + length, blanks);
    if (*arguments && !*command->arguments)
        return refuse(session, "`%s` takes no argument", command->name);
    const char *required = strrchr(command->arguments, ']');
    if (!*arguments &&
        (isupper((unsigned char)*command->arguments) || (required && required[1] == ' ')))
        return refuse(session, "more is needed: %s %s; see `help %s`", command->name,
                      command->arguments, command->name);
    if (!command->action(session, arguments))
        return false;
    if (command->repeats)
        buffer_add(&session->repeated, command->action == do_list && strcmp(arguments, "-") != 0
                                           ? command->name
                                           : line);
    return true;
}

void session_put_state(const Session *session, json_t *json) {
    const Debugger *debugger = &session->debugger;
    const RunResult *result = machine_result(debugger->history.now.machine);

    put(json, "status", json_string(result ? status_name(result->status) : "paused"));
    put(json, "cycles", result ? json_integer(result->timing.cycles) : json_null());
    put_integer(json, "cycle", debugger->cycle);
    put_integer(json, "node", debugger->focus.node);
    place_fact(session, json, debugger_node(debugger)->next);
    if (result && result->has_exit_code)
        put_integer(json, "exit_code", result->exit_code);
    put_assumptions(json, debugger->image, AT_ONE_LENGTH);
}

void session_free(Session *session) {
    clear_answer(session);
    json_decref(session->facts);
    debugger_free(&session->debugger);
    buffer_free(&session->problem);
    buffer_free(&session->repeated);
    array_free(&session->displays);
    free(session->output_shown);
    arena_free(&session->arena);
}

static void offer(Words *words, const char *typed, const char *word) {
    if (word && starts_in_any_case(word, typed))
        array_push(words, word);
}

size_t session_complete(Session *session, const char *line, Words *words) {
    const Image *image = session->debugger.image;
    line += strspn(line, blanks);
    const char *first = arena_copy(&session->report.arena, line, command_length(line));
    bool is_first = !line[strlen(first)];
    const char *typed = is_first ? line : line + strlen(line);
    while (typed > line && !strchr(" \t()[]+-*/%&|^<>=!~@,$", typed[-1]))
        typed--;
    const DebugCommand *command = is_first ? NULL : find_command(session, first);
    Action *action = command ? command->action : NULL;
    bool wants_place = command && strstr(command->arguments, "PLACE") && !strstr(line, " if ");
    for (size_t i = 0; (is_first || action == do_help) && i < COUNT_OF(commands); i++)
        offer(words, typed, commands[i].name);
    for (size_t i = 0; action == do_info && info_topic(i); i++)
        offer(words, typed, info_topic(i));
    array_each (symbol, &image->symbols)
        if (wants_place && symbol->kind == SYMBOL_CODE)
            offer(words, typed, symbol->name);
    if (command && !wants_place && (strstr(command->arguments, "EXPR") || action == do_examine)) {
        NamedArray array;
        for (size_t i = 0; array_at_index(image, i, &array); i++)
            offer(words, typed, array.name);
        for (size_t id = 0; *typed && id < REGISTER_SINK; id++)
            offer(words, typed, register_label(image, (Register)id));
    }
    return strlen(typed);
}
