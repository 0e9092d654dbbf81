// The machine that a request names: a preset or file, then a `.machine` line, --iodir and --set.
#include "emu/analysis/machine_line.h"
#include "emu/formats/machine_file.h"
#include "emu/service/course.h"

static ExitStatus choose_machine(Invocation *call, const char *name) {
    MachineSearch search =
        machine_find(name, NULL, &call->host, &call->settings, &call->problem, &call->diagnostics);
    TRY(require(call, search != MACHINE_UNKNOWN));
    return search == MACHINE_FOUND ? EXIT_DONE : EXIT_INPUT;
}

static ExitStatus change_setting(Invocation *call, SettingsGiven *given, const char *assignment) {
    const char *key = NULL;
    const char *value = NULL;
    split_at(call, assignment, '=', &key, &value);
    if (!value)
        return usage_error(call, "--set takes KEY=VALUE, not '%s'", assignment);
    return require(call, settings_give(given, &call->settings, key, value, &call->problem));
}

const char *machine_name(const Invocation *call) {
    const char *name =
        call->listed_preset ? call->listed_preset : option_value(call, OPTION_MACHINE);
    return name ? name : option_value(call, OPTION_IODIR) ? course_machine : presets[0].name;
}

static ExitStatus apply_machine_line(Invocation *call) {
    ListedMachine listed;
    if (!machine_line_apply(&call->machine_line, &call->report.arena, &call->settings, &listed,
                            &call->diagnostics))
        return EXIT_INPUT;
    call->listed_preset = listed.preset;
    call->subject.machine = formatted(&call->report, "%s%s", machine_name(call), listed.changes);
    return EXIT_DONE;
}

ExitStatus load_machine(Invocation *call) {
    Subject *subject = &call->subject;
    *subject =
        (Subject){call->operand, machine_name(call), &call->settings, &call->host, &call->image};
    TRY(choose_machine(call, subject->machine));
    if (call->machine_line.words)
        TRY(apply_machine_line(call));
    TRY(load_course_settings(call));
    SettingsGiven given = {0};
    array_each (assignment, option_values(call, OPTION_SET)) {
        TRY(change_setting(call, &given, *assignment));
        subject->machine = formatted(&call->report, "%s, %s", subject->machine, *assignment);
    }
    return check_course_settings(call);
}

ExitStatus network_error_status(const Invocation *call) {
    return array_last(&call->diagnostics.list)->blame == BLAME_REQUEST ? EXIT_USAGE : EXIT_INPUT;
}

ExitStatus load_topology(Invocation *call, const char *spec, Topology *topology) {
    return topology_build(spec, &call->host, topology, &call->diagnostics)
               ? EXIT_DONE
               : network_error_status(call);
}
