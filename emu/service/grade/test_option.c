// --test: a program on the machine and the data of one of an assignment's tests.
#include "emu/service/grade/commands.h"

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

static const Sandbox *sandbox_of(const Test *test, Arena *arena) {
    ImageSymbol *labels = arena_allocate(arena, test->arrays.count * sizeof *labels);
    label_arrays(test, labels);
    Input *arguments = arena_allocate(arena, MOST_ARGUMENTS * sizeof *arguments);
    for (size_t i = 0; i < test->call.argument_count; i++)
        arguments[i] = argument_as_input(test, i);
    Sandbox sandbox = {labels,
                       test->arrays.count,
                       .takes_loops = true,
                       .function = test->call.function,
                       .arguments = arguments,
                       .argument_count = test->call.argument_count};
    return arena_duplicate(arena, &sandbox, sizeof sandbox);
}

static void copy_data(const Test *test, Arena *arena, RunOptions *options) {
    Preload *loads = arena_allocate(arena, test->arrays.count * test->task.nodes * sizeof *loads);
    options->preloads = loads;
    array_each (array, &test->arrays)
        for (uint32_t node = 0; node < test->task.nodes; node++) {
            Buffer bytes = {0};
            add_guarded(array, node, &bytes);
            size_t size = bytes.length;
            loads[options->preload_count++] =
                (Preload){node, array->address - array->guard, arena_take(arena, &bytes), size};
        }
}

static void take_test(Invocation *call, const Test *test) {
    Arena *arena = &call->report.arena;
    call->host.encoding = call->assignment->host.encoding;
    call->settings = test->task.settings;
    call->subject = (Subject){call->operand, arena_printf(arena, "test '%s'", test->task.name),
                              &call->settings, &call->host};
    call->length = OWN_LENGTH;
    call->experiment = (Experiment){.defines = test->task.defines.items,
                                    .define_count = test->task.defines.count,
                                    .run = test->limits,
                                    .sandbox = sandbox_of(test, arena),
                                    .own_memory = test->own_memory};
    copy_data(test, arena, &call->experiment.run);
}

ExitStatus load_test(Invocation *call) {
    const char *rival = first_given(call, OPTIONS(SOURCE_OPTIONS, OPTION_IODIR));
    if (rival)
        return usage_error(
            call, "a test has its own machine and constants, so %s cannot go with it", rival);
    call->assignment = arena_allocate(&call->report.arena, sizeof(Assignment));
    if (!assignment_read(assignment_path(call), &call->host, call->assignment, &call->diagnostics))
        return EXIT_INPUT;
    const Test *test = find_test(call, call->assignment);
    if (!test)
        return EXIT_USAGE;
    take_test(call, test_as_handed_out(test));
    return EXIT_DONE;
}
