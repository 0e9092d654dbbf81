// Writes an assignment that stands alone: each test in full, with literal expected values and
// absolute limits.
#include "emu/grade/authoring/authoring.h"

#include "isa/support/text.h"

#include <inttypes.h>
#include <strings.h>

enum { LINE_WIDTH = 90, MOST_VALUES = 900000 };

typedef struct {
    Package *package;
    Buffer out;
    size_t values;
    Diagnostics *diagnostics;
    const Assignment *assignment;
} Writer;

void add_yaml_text(Buffer *out, const char *text) {
    buffer_add_char(out, '"');
    for (size_t size = strlen(text), length = 0; size; text += length, size -= length) {
        int32_t character = 0;
        length = text_next(text, size, &character);
        if (character < ' ' || character == '"' || character == '\\' ||
            (character >= 0x7f && character <= 0xa0) || character == 0x2028 ||
            character == 0x2029 || character == 0xfeff ||
            (character >= 0xfffd && character <= 0xffff))
            buffer_printf(out, "\\u%04x", (unsigned)character);
        else
            buffer_append(out, text, length);
    }
    buffer_add_char(out, '"');
}

// An edge list is copied into the package.
static void write_setting(Writer *writer, const Setting *setting, const Settings *settings) {
    static const char edges[] = "edges:";
    Buffer value = {0};
    setting_print(setting, settings, &value);
    if (strncasecmp(value.data, edges, strlen(edges)) == 0) {
        const char *name =
            arena_printf(&writer->package->arena, "graph%zu.txt", writer->package->members.count);
        const char *path = value.data + strlen(edges);
        Buffer edges_text = {0};
        const char *problem = host_read_text(&writer->assignment->host, path, &edges_text);
        buffer_add(package_add_text(writer->package, writer->assignment, name),
                   buffer_text(&edges_text));
        buffer_free(&edges_text);
        if (problem)
            diagnose_error(writer->diagnostics, (Place){.file = path}, "%s", problem);
        buffer_truncate(&value, strlen(edges));
        buffer_add(&value, name);
    }
    buffer_printf(&writer->out, "      %s: ", setting->key);
    add_yaml_text(&writer->out, value.data);
    buffer_add_char(&writer->out, '\n');
    buffer_free(&value);
}

static void write_task(Writer *writer, const Task *task) {
    Buffer *out = &writer->out;
    buffer_add(out, "  - name: ");
    add_yaml_text(out, task->name);
    buffer_add(out, "\n    points: ");
    text_add_double(out, task->points);
    buffer_add(out, task->hidden ? "\n    hidden: true\n" : "\n");
    buffer_add(out, task->defines.count ? "    define:\n" : "");
    array_each (define, &task->defines) {
        buffer_add(out, "      ");
        add_yaml_text(out, define->name);
        buffer_add(out, ": ");
        add_yaml_text(out, define->value);
        buffer_add_char(out, '\n');
    }
    Settings plain = settings_default();
    buffer_add(out, settings_equal(&plain, &task->settings) ? "" : "    set:\n");
    for (size_t i = 0; i < setting_count; i++)
        if (!setting_table[i].is_in_bits &&
            setting_differs(&setting_table[i], &plain, &task->settings))
            write_setting(writer, &setting_table[i], &task->settings);
}

static void write_values(Writer *writer, const DataArray *array, const uint8_t *bytes,
                         uint32_t nodes) {
    Buffer *out = &writer->out;
    buffer_add(out, nodes > 1 ? "[" : "");
    for (uint32_t node = 0; node < nodes && writer->values <= MOST_VALUES; node++) {
        size_t line_start = out->length - LINE_WIDTH / 2;
        buffer_add(out, node ? ",\n          [" : "[");
        for (size_t i = 0; i < array->length && ++writer->values <= MOST_VALUES; i++) {
            bool wraps = out->length - line_start > LINE_WIDTH;
            buffer_add(out, i ? "," : "");
            line_start = wraps ? out->length : line_start;
            buffer_add(out, wraps ? "\n          " : i ? " " : "");
            element_print(out, array->type,
                          array_element(array, bytes + node * array_bytes(array), i));
        }
        buffer_add_char(out, ']');
    }
    buffer_add(out, nodes > 1 ? "]" : "");
}

static void write_place(Buffer *out, const Test *test, const DataArray *array) {
    const Isa *isa = settings_isa(&test->task.settings);
    const WordMemory *memory = NULL;
    for (size_t i = 0; i < isa->memory_count && isa->memories[i].address <= array->address; i++)
        memory = &isa->memories[i];
    if (memory)
        buffer_printf(out, ", at: %s+%u", memory->name,
                      (array->address - memory->address) / isa->word_bytes);
    else if (array->is_fixed)
        buffer_printf(out, ", at: 0x%x", array->address);
}

static void write_array(Writer *writer, const Test *test, const DataArray *array) {
    Buffer *out = &writer->out;
    buffer_printf(out, "      %s: {type: %s, length: %u", array->name, array_type_name(array),
                  array->length);
    write_place(out, test, array);
    if (array->fill == FILL_VALUES) {
        buffer_add(out, ", values: ");
        write_values(writer, array, array->initial, array->shared ? 1 : test->task.nodes);
    } else if (array->fill == FILL_RANDOM) {
        ElementType type = type_is_real(array->type) ? TYPE_DOUBLE : TYPE_INT64;
        buffer_add(out, ", random: [");
        element_print(out, type, array->low);
        buffer_add(out, ", ");
        element_print(out, type, array->high);
        buffer_add_char(out, ']');
    }
    buffer_add(out, array->fill == FILL_PERMUTATION ? ", permutation: true" : "");
    buffer_add(out, array->fill > FILL_VALUES && array->shared ? ", shared: true" : "");
    if (array->scale != 1)
        buffer_printf(out, ", scale: %" PRId64, array->scale);
    if (array->role == ROLE_OUTPUT && type_is_real(array->type)) {
        buffer_add(out, ", tolerance: [");
        text_add_double(out, array->tolerance.relative);
        buffer_add(out, ", ");
        text_add_double(out, array->tolerance.absolute);
        buffer_add_char(out, ']');
    }
    buffer_add(out, "}\n");
}

// Ends the list if `item` is NULL. The key is written only if there are items.
static void add_to_list(Buffer *out, const char *key, const char *item, size_t *count) {
    if (item && !(*count)++)
        buffer_printf(out, "    %s: [%s", key, item);
    else if (item)
        buffer_printf(out, ", %s", item);
    else if (*count)
        buffer_add(out, "]\n");
}

// A rule's alternatives are an inner list.
static const char *rule_as_yaml(Arena *arena, const Rule *rule) {
    if (!strchr(rule->name, '/'))
        return rule->name;
    char *list = arena_printf(arena, "[%s]", rule->name);
    for (char *at = list; (at = strchr(at, '/'));)
        *at = ',';
    return list;
}

static void write_lists(Writer *writer, const Test *test) {
    Buffer *out = &writer->out;
    size_t count = 0;
    array_each (array, &test->arrays)
        if (array->role == ROLE_SCRATCH)
            add_to_list(out, "scratch", array->name, &count);
    add_to_list(out, "scratch", NULL, &count);
    for (int required = 0; required <= 1; required++) {
        count = 0;
        array_each (rule, &test->rules)
            if (rule->required == required)
                add_to_list(out, required ? "require" : "forbid",
                            rule_as_yaml(&writer->package->arena, rule), &count);
        add_to_list(out, "", NULL, &count);
    }
    for (size_t i = 0; i < test->stride_count; i++)
        buffer_printf(out, "%s%" PRId64 "%s", i ? ", " : "    strides: [", test->strides[i],
                      i + 1 == test->stride_count ? "]\n" : "");
}

static void write_outputs(Writer *writer, const Test *test) {
    Buffer *out = &writer->out;
    buffer_add(out, "    outputs:\n");
    array_each (array, &test->arrays) {
        if (array->role != ROLE_OUTPUT)
            continue;
        buffer_printf(out, "      %s: ", array->name);
        bool all = !memchr(array->compared, false, test->task.nodes);
        for (uint32_t node = 0, listed = 0; node < test->task.nodes && !all; node++)
            if (array->compared[node])
                buffer_printf(out, "%s%u", listed++ ? ", " : "[", node);
        buffer_add(out, all ? "all\n" : "]\n");
    }
    buffer_add(out, "    expect:\n");
    array_each (array, &test->arrays) {
        if (array->role != ROLE_OUTPUT)
            continue;
        buffer_printf(out, "      %s: ", array->name);
        write_values(writer, array, array->expected, test->task.nodes);
        buffer_add_char(out, '\n');
    }
}

static void write_call(Buffer *out, const Test *test) {
    const Isa *isa = settings_isa(&test->task.settings);
    const Call *call = &test->call;
    if (!call->function)
        return;
    buffer_add(out, "    call: ");
    add_yaml_text(out, call->function);
    buffer_add(out, "\n    arguments: {");
    for (size_t i = 0; i < call->argument_count; i++) {
        buffer_printf(out, "%s%s: ", i ? ", " : "", isa->register_name(call->arguments[i].id));
        add_yaml_text(out, call->arguments[i].text);
    }
    buffer_add(out, "}\n");
    if (result_array(test))
        buffer_printf(out, "    returns: {%s: %s}\n", isa->register_name(call->result),
                      result_array(test)->name);
}

static void write_test(Writer *writer, const Test *test) {
    Buffer *out = &writer->out;
    write_task(writer, &test->task);
    if (test->full.cycles)
        buffer_printf(out, "    max_cycles: %" PRId64 "\n", test->full.cycles);
    if (test->zero.cycles)
        buffer_printf(out, "    zero_cycles: %" PRId64 "\n", test->zero.cycles);
    write_lists(writer, test);
    write_call(out, test);
    buffer_printf(out,
                  "    max_instructions: %" PRIu64 "\n    max_memory_bytes: %" PRIu64
                  "\n    max_output_bytes: %" PRIu64 "\n    seed: %" PRIu64 "\n",
                  test->limits.max_instructions, test->limits.max_memory_bytes,
                  test->limits.max_output_bytes, test->seed);
    if (test->key)
        buffer_printf(out, "    key: %" PRIu64 "\n", test->key);
    buffer_add(out, "    data:\n");
    array_each (array, &test->arrays)
        write_array(writer, test, array);
    write_outputs(writer, test);
}

// The same entry, one level further in and without its dash.
static void write_practice(Writer *writer, const Test *test) {
    Buffer outer = writer->out;
    writer->out = (Buffer){0};
    write_test(writer, test);
    writer->out.data[strlen("  ")] = ' ';
    buffer_add(&outer, "    practice:\n");
    for (const char *line = writer->out.data; *line; line += strcspn(line, "\n") + 1)
        buffer_printf(&outer, "  %.*s\n", (int)strcspn(line, "\n"), line);
    buffer_free(&writer->out);
    writer->out = outer;
}

static void write_question(Writer *writer, const Question *question, size_t number) {
    Buffer *out = &writer->out;
    const char *name = arena_printf(&writer->package->arena, "question%zu.s", number);
    buffer_add(package_add_text(writer->package, writer->assignment, name), question->listing);
    write_task(writer, &question->task);
    buffer_printf(out, "    listing: %s\n    ask: %s\n    vary:\n", name, ask_names[question->ask]);
    array_each (sweep, &question->varied) {
        const Axis *axis = sweep->axes.items;
        buffer_printf(out, "      %s: [", axis->key);
        array_each (value, &axis->values) {
            buffer_add(out, value == axis->values.items ? "" : ", ");
            add_yaml_text(out, *value);
        }
        buffer_add(out, "]\n");
        writer->values += axis->values.count;
    }
}

static void write_heading(const Assignment *assignment, Buffer *out) {
    buffer_printf(out, "format: %d\nname: ", ASSIGNMENT_FORMAT);
    add_yaml_text(out, assignment->name);
    if (assignment->file) {
        buffer_add(out, "\nfile: ");
        add_yaml_text(out, assignment->file);
    }
    if (assignment->host.encoding) {
        buffer_add(out, "\nencoding: ");
        add_yaml_text(out, assignment->host.encoding);
    }
}

bool package_frozen(const Assignment *assignment, bool everything, Package *package,
                    Diagnostics *diagnostics) {
    size_t errors = diagnostics->errors;
    Writer writer = {package, .diagnostics = diagnostics, .assignment = assignment};
    Buffer *out = &writer.out;
    write_heading(assignment, out);
    if (everything && assignment->starter.path) {
        buffer_add(out, "\nstarter: given/starter.s");
        package_starter(assignment, "given/starter.s", package, diagnostics);
    }
    buffer_add(out, "\ntests:\n");
    array_each (test, &assignment->tests) {
        // The graded data's key stays out of a handout, even where no array is drawn from it.
        Test open = *test_as_handed_out(test);
        open.key = 0;
        if (everything || !test->task.hidden)
            write_test(&writer, everything ? test : &open);
        if (everything && test->practice)
            write_practice(&writer, test->practice);
    }
    if (everything && assignment->questions.count) {
        buffer_printf(out, "seed: %" PRIu64 "\nquestions:\n", assignment->seed);
        for (size_t i = 0; i < assignment->questions.count; i++)
            write_question(&writer, &assignment->questions.items[i], i + 1);
    }
    buffer_add(package_add_text(package, assignment, "assignment.yaml"), out->data);
    buffer_free(out);
    if (writer.values > MOST_VALUES)
        diagnose_error(diagnostics, (Place){.file = assignment->path},
                       "the tests have more than %d values to write out; use shorter outputs",
                       MOST_VALUES);
    return diagnostics->errors == errors;
}
