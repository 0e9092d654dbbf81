// course.h for NYU's folder of Code.asm, Config.txt and two memories.
#include "emu/service/course.h"

#include "asm/nyu/nyu.h"
#include "emu/grade/names/names.h"
#include "emu/service/nyu/files.h"
#include "emu/service/nyu/outputs.h"
#include "emu/service/output_files.h"

#include <strings.h>

// For a second run that only a hint depends on: a second or two at most.
enum { TRIAL_INSTRUCTIONS = 20000000, TRIAL_ELEMENTS = 2000000000 };

const char course_program[] = "Code.asm";
const char course_machine[] = "nyu";

static const char *path_as_named(Invocation *call, const char *name) {
    const char *folder = option_value(call, OPTION_IODIR);
    if (!folder)
        return path_beside(&call->report.arena, call->operand, name);
    return formatted(&call->report, "%s%s%s", folder,
                     !*folder || folder[strlen(folder) - 1] == '/' ? "" : "/", name);
}

const char *course_path(Invocation *call, const char *name) {
    const char *path = path_as_named(call, name);
    if (host_has(&call->host, path))
        return path;
    Names names = {0};
    host_list(&call->host, path_as_named(call, "."), &call->report.arena, &names);
    const char *similar = NULL;
    size_t count = 0;
    array_each (other, &names)
        if (strcasecmp(*other, name) == 0 && !count++)
            similar = path_as_named(call, *other);
    array_free(&names);
    return count == 1 ? similar : path;
}

ExitStatus load_course_settings(Invocation *call) {
    if (!option_value(call, OPTION_IODIR))
        return EXIT_DONE;
    if (settings_isa(&call->settings) != &nyu_isa)
        call->settings.mvl = NYU_MVL;
    settings_choose_isa(&call->settings, &nyu_isa);
    const char *path = course_path(call, "Config.txt");
    if (!host_has(&call->host, path))
        return EXIT_DONE;
    FREED_BY(buffer_free) Buffer text = {0};
    TRY(check_read(call, path, host_read_text(&call->host, path, &text)));
    call->subject.machine = formatted(&call->report, "%s, Config.txt", call->subject.machine);
    return nyu_config_parse(path, buffer_text(&text), &call->settings, &call->diagnostics)
               ? EXIT_DONE
               : EXIT_INPUT;
}

ExitStatus check_course_settings(Invocation *call) {
    if (option_value(call, OPTION_IODIR) && settings_isa(&call->settings) != &nyu_isa)
        return usage_error(call, "--iodir needs asm.dialect=nyu");
    return EXIT_DONE;
}

bool course_needs_source(const Invocation *call) {
    const Image *image = &call->image;
    return option_value(call, OPTION_IODIR) ||
           (settings_isa(&call->settings) == &nyu_isa && image->set != ISA_NYU) ||
           (call->settings.nyu_division == DIVISION_FLOORS &&
            image->variant != NYU_FLOORS_DIVISION);
}

// Whether a faulty line names such a register, as SR1 for 'S'.
static bool stumbles_on(const Diagnostics *diagnostics, char file) {
    array_each (diagnostic, &diagnostics->list)
        for (const char *at = diagnostic->excerpt; at && (at = strpbrk(at, " \t")); at++)
            if (at[1] == file && at[2] == 'R' && at[3] >= '0' && at[3] <= '7')
                return true;
    return false;
}

void hint_at_course(Invocation *call) {
    Diagnostics *diagnostics = &call->diagnostics;
    AsmOptions options = experiment_options(&call->experiment, &call->settings, OWN_LENGTH);
    if (!call->experiment.text || !notation_of(call->experiment.text, &options).is_default)
        return;
    if (stumbles_on(diagnostics, 'S'))
        diagnose_hint(
            diagnostics,
            "SR and VR registers are the NYU dialect's: use -m nyu, or --iodir with its folder");
    else if (stumbles_on(diagnostics, 'V'))
        diagnose_hint(diagnostics, "this notation calls them V0, V1 and so on; for VR registers, "
                                   "use -m patt or -m nyu");
}

static bool load_memory(Invocation *call, const WordMemory *memory, MemoryWords *contents) {
    const char *path = course_path(call, formatted(&call->report, "%s.txt", memory->name));
    if (!option_value(call, OPTION_IODIR) && !host_has(&call->host, path))
        return true;
    int32_t *words = arena_allocate(&call->report.arena, memory->words * sizeof *words);
    contents->words = words;
    FREED_BY(buffer_free) Buffer text = {0};
    return !check_read(call, path, host_read_text(&call->host, path, &text)) &&
           nyu_memory_parse(path, buffer_text(&text), memory, words, &contents->count,
                            &call->diagnostics);
}

ExitStatus load_course_memories(Invocation *call) {
    bool read = true;
    for (size_t id = 0; settings_isa(&call->settings) == &nyu_isa && id < NYU_MEMORY_COUNT; id++)
        read &= load_memory(call, &nyu_memories[id], &call->experiment.memories[id]);
    return read ? EXIT_DONE : EXIT_INPUT;
}

// Offsets that count the other way often still land inside the program, and show only in the run.
static void try_other_offsets(Invocation *call) {
    bool count_lines = call->settings.nyu_branch_offsets == OFFSETS_COUNT_LINES;
    Settings other = call->settings;
    other.nyu_branch_offsets = count_lines ? OFFSETS_COUNT_INSTRUCTIONS : OFFSETS_COUNT_LINES;
    Experiment trial = call->experiment;
    if (!trial.run.max_instructions || trial.run.max_instructions > TRIAL_INSTRUCTIONS)
        trial.run.max_instructions = TRIAL_INSTRUCTIONS;
    trial.run.max_elements = TRIAL_ELEMENTS;
    Sample sample;
    FREED_BY(diagnostics_free) Diagnostics ignored = {0};
    if (experiment_run(&trial, &other, OWN_LENGTH, &sample, &ignored) == TRIAL_DONE) {
        diagnose_warning(&call->diagnostics, (Place){.file = call->operand},
                         "the program runs to its end when its branch offsets count %s",
                         count_lines ? "instructions" : "lines");
        hint_at_other_offsets(&call->diagnostics, count_lines);
    }
}

static ExitStatus write_outputs(Invocation *call, const Buffer texts[NYU_OUTPUT_COUNT]) {
    for (size_t i = 0; i < NYU_OUTPUT_COUNT; i++)
        TRY(write_output_file(call, OUTPUT_MEMBER, path_as_named(call, nyu_output_names[i]),
                              &texts[i]));
    return EXIT_DONE;
}

ExitStatus save_course_files(Invocation *call, Machine *machine, const RunResult *result) {
    bool went_wrong = result->status == STATUS_FAULT || result->status == STATUS_LIMIT;
    if (went_wrong && call->image.set == ISA_NYU && call->experiment.text &&
        !option_value(call, OPTION_LOAD))
        try_other_offsets(call);
    const char *folder = option_value(call, OPTION_IODIR);
    if (!folder)
        return EXIT_DONE;
    if (result->status != STATUS_HALTED) {
        if (host_has(&call->host, path_as_named(call, nyu_output_names[0])))
            diagnose_warning(&call->diagnostics, (Place){.file = folder},
                             "nothing was written, so the output files are an earlier run's");
        return EXIT_DONE;
    }
    Buffer texts[NYU_OUTPUT_COUNT] = {0};
    ExitStatus status = nyu_outputs(machine, (uint32_t)call->settings.mvl, texts)
                            ? write_outputs(call, texts)
                            : cannot_write(call, folder, "out of memory");
    for (size_t i = 0; i < NYU_OUTPUT_COUNT; i++)
        buffer_free(&texts[i]);
    return status;
}
