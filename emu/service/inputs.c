// Reads the program that a request names, with its constants and limits.
#include "emu/service/service.h"

#include "emu/analysis/loading.h"
#include "emu/service/course.h"
#include "isa/image_file.h"

#include <inttypes.h>
#include <strings.h>

static bool gives_length(const Invocation *call, const Define *define) {
    AsmOptions options = asm_options_for(&call->settings);
    options.defines = call->experiment.defines;
    options.define_count = call->experiment.define_count;
    FREED_BY(diagnostics_free) Diagnostics ignored = {0};
    uint64_t value = 0;
    return evaluate_constant(define->value, &options, TYPE_INT64, &value, &ignored) &&
           (int64_t)value == call->length;
}

static ExitStatus check_lengths_agree(Invocation *call) {
    for (size_t i = 0; call->length != OWN_LENGTH && i < call->experiment.define_count; i++) {
        const Define *define = &call->experiment.defines[i];
        if (strcasecmp(define->name, "N") == 0 && !gives_length(call, define))
            return usage_error(call, "--n %" PRId64 " and -D %s=%s both set the length; give one",
                               call->length, define->name, define->value);
    }
    return EXIT_DONE;
}

static ExitStatus read_defines(Invocation *call) {
    size_t count = option_values(call, OPTION_DEFINE)->count;
    Define *defines = arena_allocate(&call->report.arena, count * sizeof *defines);
    for (size_t i = 0; i < count; i++) {
        split_at(call, plain_text(call, option_values(call, OPTION_DEFINE)->items[i]), '=',
                 &defines[i].name, &defines[i].value);
        defines[i].value = defines[i].value ? defines[i].value : "1";
    }
    call->experiment.defines = defines;
    call->experiment.define_count = count;
    call->length = OWN_LENGTH;
    TRY(option_integer(call, OPTION_LENGTH, 0, INT32_MAX, &call->length));
    return check_lengths_agree(call);
}

// With commas between them, or NULL.
static const char *joined_values(Invocation *call, Option option) {
    const char *list = NULL;
    array_each (value, option_values(call, option))
        list = list ? formatted(&call->report, "%s,%s", list, *value) : *value;
    return list;
}

static bool asks_for_test(const Invocation *call) {
    return option_value(call, OPTION_TEST) || option_value(call, OPTION_ASSIGNMENT);
}

static ExitStatus read_own_settings(Invocation *call) {
    TRY(load_machine(call));
    if (!machine_check_settings(&call->settings, &call->host, &call->diagnostics))
        return network_error_status(call);
    call->experiment.loops = (LoopOptions){joined_values(call, OPTION_SCALARS),
                                           joined_values(call, OPTION_IN_REGISTERS)};
    return read_defines(call);
}

static ExitStatus read_settings(Invocation *call) {
    RunOptions *run = &call->experiment.run;
    run->function = option_value(call, OPTION_FUNCTION);
    if (asks_for_test(call) && run->function)
        return usage_error(call,
                           "--test counts what the grader does, so --function cannot go with it");
    TRY(asks_for_test(call) ? load_test(call) : read_own_settings(call));
    int64_t limit = (int64_t)run->max_instructions;
    TRY(option_integer(call, OPTION_MAX_INSTRUCTIONS, 1, 1000000000000, &limit));
    run->max_instructions = (uint64_t)limit;
    run->host = &call->host;
    return EXIT_DONE;
}

// For a source in a course's notation, when nothing has named a machine.
static void suggest_preset(Invocation *call) {
    AsmOptions options = experiment_options(&call->experiment, &call->settings, OWN_LENGTH);
    NotationName notation = notation_of(call->experiment.text, &options);
    if (!notation.preset)
        return;
    diagnose_warning(&call->diagnostics, (Place){.file = call->operand},
                     "no machine was named, and the notation of %s goes with -m %s", notation.title,
                     notation.preset);
    diagnose_hint(&call->diagnostics, "pass that, or begin the listing with `.machine %s`",
                  notation.preset);
}

// The settings were read before the source, so a `.machine` line has them read again.
static ExitStatus heed_source(Invocation *call) {
    Experiment *experiment = &call->experiment;
    bool may_choose = !asks_for_test(call) && !option_value(call, OPTION_MACHINE) &&
                      !option_value(call, OPTION_IODIR);
    if (may_choose)
        call->machine_line = machine_line_of(&call->report.arena, call->operand, experiment->text);
    if (may_choose && call->machine_line.words)
        TRY(read_settings(call));
    AsmOptions options = asm_options_for(&call->settings);
    experiment->guess = guess_notation(experiment->text, &options);
    if (may_choose && !call->machine_line.words)
        suggest_preset(call);
    return load_course_memories(call);
}

static ExitStatus read_bytes(Invocation *call, const char *path, Buffer *bytes) {
    return check_read(call, path,
                      host_read(&call->host, strcmp(path, "-") == 0 ? "/dev/stdin" : path, bytes));
}

static ExitStatus take_source(Invocation *call, const char *path, const Buffer *bytes,
                              Experiment *experiment) {
    if (is_image_file(buffer_text(bytes), bytes->length))
        return usage_error(call, "`chime %s` needs the source, and %s is an image",
                           call->command->name, path);
    experiment->path = path;
    return experiment_take_source(experiment, bytes, &call->report.arena, &call->diagnostics)
               ? EXIT_DONE
               : EXIT_INPUT;
}

ExitStatus load_second_source(Invocation *call, const char *path, Experiment *experiment) {
    FREED_BY(buffer_free) Buffer bytes = {0};
    *experiment = call->experiment;
    experiment->linked = NULL;
    experiment->more_source_count = 0;
    TRY(read_bytes(call, path, &bytes));
    return take_source(call, path, &bytes, experiment);
}

// The operands after the first.
static ExitStatus load_more_sources(Invocation *call) {
    size_t count = call->operands.count - 1;
    NamedText *sources = arena_allocate(&call->report.arena, count * sizeof *sources);
    for (size_t i = 0; i < count; i++) {
        Experiment read;
        TRY(load_second_source(call, call->operands.items[i + 1], &read));
        sources[i] = (NamedText){read.path, read.text};
    }
    call->experiment.more_sources = sources;
    call->experiment.more_source_count = count;
    return EXIT_DONE;
}

static ExitStatus take_sources(Invocation *call, const Buffer *bytes) {
    TRY(take_source(call, call->operand, bytes, &call->experiment));
    TRY(load_more_sources(call));
    return heed_source(call);
}

ExitStatus trial_status(Invocation *call, TrialOutcome outcome) {
    if (outcome != TRIAL_INVALID)
        return outcome == TRIAL_DONE ? EXIT_DONE : EXIT_STOPPED;
    array_each (diagnostic, &call->diagnostics.list)
        if (diagnostic->severity == SEVERITY_ERROR && diagnostic->blame == BLAME_DEFINE)
            return EXIT_USAGE;
    hint_at_course(call);
    return EXIT_INPUT;
}

// A branch at the very end never has a slot.
static bool has_undelayed_branch(const Image *image) {
    for (size_t i = 0; i + 1 < image->code.count; i++)
        if (image_describe(image, i).unit_class == CLASS_BRANCH && !image->code.items[i].delayed)
            return true;
    return false;
}

static ExitStatus check_image_fits(Invocation *call, LoadOutcome outcome, const char *problem) {
    if (asks_for_test(call))
        return usage_error(call, "--test needs the source, and %s is an image", call->operand);
    if (outcome == LOAD_NEEDS_SOURCE)
        return usage_error(call, "-D and --n need the source, and %s is an image", call->operand);
    const Image *image = &call->image;
    Settings *settings = &call->settings;
    if (course_needs_source(call) || (settings->asm_delay_slot && has_undelayed_branch(image)))
        return usage_error(
            call, "--iodir and the asm and nyu settings need the source, and %s is an image",
            call->operand);
    settings_choose_isa(settings, image_isa(image));
    return outcome == LOAD_UNFIT ? usage_error(call, "%s: %s", call->operand, problem) : EXIT_DONE;
}

static ExitStatus take_program(Invocation *call, const Buffer *bytes) {
    bool is_image = is_image_file(buffer_text(bytes), bytes->length);
    if (!is_image)
        TRY(take_sources(call, bytes));
    else if (call->operands.count > 1)
        return usage_error(call, "%s is an image, which takes no other files", call->operand);
    Buffer problem = {0};
    call->experiment.path = call->operand;
    LoadOutcome outcome =
        experiment_load(&call->experiment, bytes, &call->settings, call->length,
                        &call->report.arena, &call->image, &problem, &call->diagnostics);
    if (outcome == LOAD_INVALID)
        return trial_status(call, TRIAL_INVALID);
    return is_image ? check_image_fits(call, outcome, report_keep(&call->report, &problem))
                    : EXIT_DONE;
}

ExitStatus load_program(Invocation *call) {
    FREED_BY(buffer_free) Buffer bytes = {0};
    TRY(read_settings(call));
    TRY(read_bytes(call, call->operand, &bytes));
    return take_program(call, &bytes);
}

// A linked program has no source that could be asked for, so it stands for one.
static ExitStatus take_linked(Invocation *call, const Buffer *bytes) {
    FREED_BY(image_free) Image image = {0};
    if (!image_load(call->operand, bytes->data, bytes->length, &image, &call->diagnostics))
        return EXIT_INPUT;
    if (!image.is_linked)
        return take_source(call, call->operand, bytes, &call->experiment);
    TRY(take_program(call, bytes));
    image_free(&call->image);
    call->experiment.text = "";
    call->experiment.linked = arena_copy(&call->report.arena, bytes->data, bytes->length);
    call->experiment.linked_size = bytes->length;
    return EXIT_DONE;
}

ExitStatus load_source(Invocation *call) {
    FREED_BY(buffer_free) Buffer bytes = {0};
    TRY(read_settings(call));
    TRY(read_bytes(call, call->operand, &bytes));
    return is_image_file(buffer_text(&bytes), bytes.length) ? take_linked(call, &bytes)
                                                            : take_sources(call, &bytes);
}

ExitStatus load_image(Invocation *call) {
    FREED_BY(buffer_free) Buffer bytes = {0};
    TRY(read_bytes(call, call->operand, &bytes));
    bool loaded = image_load(call->operand, buffer_text(&bytes), bytes.length, &call->image,
                             &call->diagnostics);
    return loaded ? EXIT_DONE : EXIT_INPUT;
}
