// Writes an assignment that stands alone: each test in full, with literal expected values and
// absolute limits.
#include "emu/grade/authoring/authoring.h"

#include "isa/support/text.h"

#include <inttypes.h>
#include <strings.h>

enum { LINE_WIDTH = 90, MOST_VALUES = 900000 };

typedef struct {
    Package *package;
    Arena *arena; // the package's
    Buffer out;
    size_t values;
    Diagnostics *diagnostics;
    const Assignment *assignment;
} Writer;

const char *quoted(Arena *arena, const char *text) {
    Buffer out = {0};
    buffer_add_char(&out, '"');
    for (size_t size = strlen(text), length = 0; size; text += length, size -= length) {
        int32_t character = 0;
        length = text_next(text, size, &character);
        if (character < ' ' || character == '"' || character == '\\' ||
            (character >= 0x7f && character <= 0xa0) || character == 0x2028 ||
            character == 0x2029 || character == 0xfeff ||
            (character >= 0xfffd && character <= 0xffff))
            buffer_printf(&out, "\\u%04x", (unsigned)character);
        else
            buffer_append(&out, text, length);
    }
    buffer_add_char(&out, '"');
    return arena_take(arena, &out);
}

// The fewest digits that read back as the same value.
static const char *number(Writer *writer, ElementType type, uint64_t bits) {
    Buffer text = {0};
    element_print(&text, type, bits);
    return arena_take(writer->arena, &text);
}

static const char *real(Writer *writer, double value) {
    return number(writer, TYPE_DOUBLE, double_bits(value));
}

// Copies an edge list into the package, and returns its name there.
static const char *carry_edges(Writer *writer, const char *path) {
    const char *name = arena_printf(writer->arena, "graph%zu.txt", writer->package->members.count);
    FREED_BY(buffer_free) Buffer text = {0};
    const char *problem = host_read_text(&writer->assignment->host, path, &text);
    buffer_add(package_add_text(writer->package, writer->assignment, name), buffer_text(&text));
    if (problem)
        diagnose_error(writer->diagnostics, (Place){.file = path}, "%s", problem);
    return name;
}

static void write_setting(Writer *writer, const Setting *setting, const Settings *settings) {
    static const char edges[] = EDGE_LIST_PREFIX;
    FREED_BY(buffer_free) Buffer value = {0};
    setting_print(setting, settings, &value);
    if (starts_in_any_case(value.data, edges)) {
        const char *name = carry_edges(writer, value.data + strlen(edges));
        buffer_truncate(&value, strlen(edges));
        buffer_add(&value, name);
    }
    buffer_printf(&writer->out, "      %s: %s\n", setting->key, quoted(writer->arena, value.data));
}

static void write_task(Writer *writer, const Task *task) {
    Buffer *out = &writer->out;
    buffer_printf(out, "  - name: %s\n    points: %s\n", quoted(writer->arena, task->name),
                  real(writer, task->points));
    buffer_add(out, task->hidden ? "    hidden: true\n" : "");
    buffer_add(out, task->defines.count ? "    define:\n" : "");
    array_each (define, &task->defines)
        buffer_printf(out, "      %s: %s\n", quoted(writer->arena, define->name),
                      quoted(writer->arena, define->value));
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
        buffer_printf(out, ", random: [%s, %s]", number(writer, type, array->low),
                      number(writer, type, array->high));
    }
    buffer_add(out, array->fill == FILL_PERMUTATION ? ", permutation: true" : "");
    buffer_add(out, array->fill > FILL_VALUES && array->shared ? ", shared: true" : "");
    if (array->scale != 1)
        buffer_printf(out, ", scale: %" PRId64, array->scale);
    if (array->role == ROLE_OUTPUT && type_is_real(array->type))
        buffer_printf(out, ", tolerance: [%s, %s]", real(writer, array->tolerance.relative),
                      real(writer, array->tolerance.absolute));
    buffer_add(out, "}\n");
}

// Empties the list. The key is written only if there are items.
static void write_list(Buffer *out, const char *key, Names *items) {
    if (!items->count)
        return;
    buffer_printf(out, "    %s: [", key);
    array_each (item, items)
        buffer_printf(out, "%s%s", *item, item == array_last(items) ? "]\n" : ", ");
    array_free(items);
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
    Names items = {0};
    array_each (array, &test->arrays)
        if (array->role == ROLE_SCRATCH)
            array_push(&items, array->name);
    write_list(out, "scratch", &items);
    for (int required = 0; required <= 1; required++) {
        array_each (rule, &test->rules)
            if (rule->required == required)
                array_push(&items, rule_as_yaml(writer->arena, rule));
        write_list(out, required ? "require" : "forbid", &items);
    }
    for (size_t i = 0; i < test->stride_count; i++)
        array_push(&items, number(writer, TYPE_INT64, (uint64_t)test->strides[i]));
    write_list(out, "strides", &items);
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

static void write_call(Writer *writer, const Test *test) {
    Buffer *out = &writer->out;
    const Isa *isa = settings_isa(&test->task.settings);
    const Call *call = &test->call;
    if (!call->function)
        return;
    buffer_printf(out, "    call: %s\n    arguments: {", quoted(writer->arena, call->function));
    for (size_t i = 0; i < call->argument_count; i++)
        buffer_printf(out, "%s%s: %s", i ? ", " : "", isa->register_name(call->arguments[i].id),
                      quoted(writer->arena, call->arguments[i].text));
    buffer_add(out, "}\n");
    if (call->result_in)
        buffer_printf(out, "    returns: {%s: %s}\n", isa->register_name(call->result),
                      call->result_in->name);
}

static void write_test(Writer *writer, const Test *test) {
    Buffer *out = &writer->out;
    write_task(writer, &test->task);
    if (test->full.cycles)
        buffer_printf(out, "    max_cycles: %" PRId64 "\n", test->full.cycles);
    if (test->zero.cycles)
        buffer_printf(out, "    zero_cycles: %" PRId64 "\n", test->zero.cycles);
    write_lists(writer, test);
    write_call(writer, test);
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
    for (TextLine line = {0}; text_next_line(writer->out.data, &line);)
        buffer_printf(&outer, "  %.*s\n", line.length, line.text);
    buffer_free(&writer->out);
    writer->out = outer;
}

static void write_question(Writer *writer, const Question *question, size_t place) {
    Buffer *out = &writer->out;
    const char *name = arena_printf(writer->arena, "question%zu.s", place);
    buffer_add(package_add_text(writer->package, writer->assignment, name), question->listing.text);
    write_task(writer, &question->task);
    buffer_printf(out, "    listing: %s\n    ask: %s\n    vary:\n", name, ask_names[question->ask]);
    array_each (sweep, &question->varied) {
        const Axis *axis = sweep->axes.items;
        buffer_printf(out, "      %s: [", axis->key);
        array_each (value, &axis->values)
            buffer_printf(out, "%s%s", value == axis->values.items ? "" : ", ",
                          quoted(writer->arena, *value));
        buffer_add(out, "]\n");
        writer->values += axis->values.count;
    }
}

static void write_heading(const Assignment *assignment, Arena *arena, Buffer *out) {
    buffer_printf(out, "format: %d\nname: %s\n", ASSIGNMENT_FORMAT,
                  quoted(arena, assignment->name));
    if (assignment->file)
        buffer_printf(out, "file: %s\n", quoted(arena, assignment->file));
    if (assignment->host.encoding)
        buffer_printf(out, "encoding: %s\n", quoted(arena, assignment->host.encoding));
}

bool package_frozen(const Assignment *assignment, bool everything, Package *package,
                    Diagnostics *diagnostics) {
    size_t errors = diagnostics->errors;
    Writer writer = {package, &package->arena, .diagnostics = diagnostics,
                     .assignment = assignment};
    Buffer *out = &writer.out;
    write_heading(assignment, writer.arena, out);
    if (everything && assignment->starter.path) {
        buffer_add(out, "starter: given/starter.s\n");
        package_starter(assignment, "given/starter.s", package, diagnostics);
    }
    buffer_add(out, "tests:\n");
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
