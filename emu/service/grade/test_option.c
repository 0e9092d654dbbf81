#include "emu/service/grade/test_option.h"

#include "emu/grade/stage/stage.h"
#include "emu/service/grade/commands.h"

bool asks_for_test(const Invocation *call) {
    return option_value(call, OPTION_TEST) || option_value(call, OPTION_ASSIGNMENT);
}

static const char *assignment_path(Invocation *call) {
    const char *path = option_value(call, OPTION_ASSIGNMENT);
    const char *inside = formatted(&call->report, "%s/assignment.yaml", path ? path : "");
    return !path ? "assignment.yaml" : *path && host_has(&call->host, inside) ? inside : path;
}

static const Test *find_test(Invocation *call, const Assignment *assignment) {
    const char *name = option_value(call, OPTION_TEST);
    Buffer names = {0};
    const Test *found = NULL;
    array_each (test, &assignment->tests) {
        found = name && strcmp(test->task.name, name) == 0 ? test : found;
        buffer_printf(&names, "%s'%s'", names.length ? ", " : "", test->task.name);
    }
    const char *list = report_keep(&call->report, &names);
    if (!found)
        usage_error(call, "--test takes the name of a test of %s: %s", assignment->path,
                    *list ? list : "it has none");
    return found;
}

static const Define *copy_defines(const Task *task, Arena *arena) {
    Define *defines = arena_allocate(arena, task->defines.count * sizeof *defines);
    for (size_t i = 0; i < task->defines.count; i++)
        defines[i] = (Define){arena_string(arena, task->defines.items[i].name),
                              arena_string(arena, task->defines.items[i].value)};
    return defines;
}

static const Sandbox *copy_labels(const Test *test, Arena *arena) {
    ImageSymbol *labels = arena_allocate(arena, test->arrays.count * sizeof *labels);
    label_arrays(test, labels);
    for (size_t i = 0; i < test->arrays.count; i++)
        labels[i].name = arena_string(arena, labels[i].name);
    Sandbox *sandbox = arena_allocate(arena, sizeof *sandbox);
    Input *arguments = arena_allocate(arena, MOST_ARGUMENTS * sizeof *arguments);
    for (size_t i = 0; i < test->call.argument_count; i++)
        arguments[i] = argument_as_input(test, i);
    *sandbox =
        (Sandbox){labels,
                  test->arrays.count,
                  .takes_loops = true,
                  .function = test->call.function ? arena_string(arena, test->call.function) : NULL,
                  .arguments = arguments,
                  .argument_count = test->call.argument_count};
    return sandbox;
}

static void copy_data(const Test *test, Arena *arena, RunOptions *options) {
    Preload *loads = arena_allocate(arena, test->arrays.count * test->task.nodes * sizeof *loads);
    options->preloads = loads;
    Buffer bytes = {0};
    array_each (array, &test->arrays)
        for (uint32_t node = 0; node < test->task.nodes; node++) {
            buffer_truncate(&bytes, 0);
            add_guarded(array, node, &bytes);
            loads[options->preload_count++] =
                (Preload){node, array->address - array->guard,
                          arena_copy(arena, buffer_text(&bytes), bytes.length), bytes.length};
        }
    buffer_free(&bytes);
}

// The call outlives the assignment, so it gets copies.
static ExitStatus take_test(Invocation *call, const Assignment *assignment, const Test *test) {
    Arena *arena = &call->report.arena;
    if (assignment->host.encoding)
        call->host.encoding = arena_string(arena, assignment->host.encoding);
    call->settings = test->task.settings;
    call->subject = (Subject){call->operand, arena_printf(arena, "test '%s'", test->task.name),
                              &call->settings, &call->host};
    call->length = OWN_LENGTH;
    Experiment *experiment = &call->experiment;
    *experiment = (Experiment){.defines = copy_defines(&test->task, arena),
                               .define_count = test->task.defines.count,
                               .run = test->limits,
                               .sandbox = copy_labels(test, arena),
                               .own_memory = test->own_memory};
    experiment->run.host = &call->host;
    copy_data(test, arena, &experiment->run);
    int64_t limit = (int64_t)test->limits.max_instructions;
    ExitStatus status = option_integer(call, OPTION_MAX_INSTRUCTIONS, 1, 1000000000000, &limit);
    experiment->run.max_instructions = (uint64_t)limit;
    return status;
}

ExitStatus load_test(Invocation *call) {
    const char *rival = first_given(call, OPTIONS(SOURCE_OPTIONS, OPTION_IODIR));
    if (rival)
        return usage_error(
            call, "a test has its own machine and constants, so %s cannot go with it", rival);
    FREED_BY(assignment_free) Assignment assignment = {0};
    if (!assignment_read(assignment_path(call), &call->host, &assignment, &call->diagnostics))
        return EXIT_INPUT;
    const Test *test = find_test(call, &assignment);
    return test ? take_test(call, &assignment, test_as_handed_out(test)) : EXIT_USAGE;
}
