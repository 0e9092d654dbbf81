// --settle: the instructor's answers to what needs a human.
#include "emu/service/grade/commands.h"

#include "emu/grade/results/doubts.h"

static ExitStatus refuse(Invocation *call, const char *text, const char *problem) {
    return usage_error(call, "--settle '%s': %s", text, problem);
}

ExitStatus settle_before_grading(Invocation *call, Roster *roster) {
    array_each (text, option_values(call, OPTION_SETTLE)) {
        Settlement settlement;
        const char *problem = settlement_parse(&call->report.arena, *text, &settlement);
        if (!problem && settlement.kind < SETTLE_STUDENT)
            problem = roster ? settle_roster(roster, &settlement)
                             : "this changes what is graded, so give it to every shard";
        else if (!problem && option_value(call, OPTION_SHARD))
            problem = "this needs the whole result, so give it to `chime merge`";
        else if (!problem && settlement.kind == SETTLE_STUDENT &&
                 !option_value(call, OPTION_GRADEBOOK))
            problem = "this needs --gradebook";
        if (problem)
            return refuse(call, *text, problem);
    }
    return EXIT_DONE;
}

// Skips come last, so that the order of the flags does not matter.
ExitStatus settle_after_grading(Invocation *call, Results *results) {
    for (int skips = 0; skips <= 1; skips++)
        array_each (text, option_values(call, OPTION_SETTLE)) {
            Settlement settlement;
            settlement_parse(&call->report.arena, *text, &settlement);
            if (settlement.kind < SETTLE_STUDENT || (settlement.kind == SETTLE_SKIP) != skips)
                continue;
            const char *problem = settle_results(results, &settlement);
            if (problem)
                return refuse(call, *text, problem);
        }
    return EXIT_DONE;
}

// The command as it was given, and able to replace the tables that it has written.
static void add_this_command(Invocation *call, Buffer *out) {
    Report *report = &call->report;
    buffer_printf(out, "chime %s", call->command->name);
    array_each (operand, &call->operands)
        buffer_printf(out, " %s%s", **operand == '-' ? "./" : "", shell_word(report, *operand));
    Options options = command_options(call->command);
    array_each (option, &options)
        array_each (value, option_values(call, *option)) {
            buffer_printf(out, " --%s", (*option)->spelling);
            if ((*option)->argument)
                buffer_printf(out, " %s", shell_word(report, *value));
        }
    array_free(&options);
    const char *output = option_value(call, OPTION_OUTPUT);
    bool writes_table =
        option_value(call, OPTION_GRADEBOOK) || (output && has_extension(output, ".csv .tsv"));
    if (writes_table && !option_value(call, OPTION_FORCE))
        buffer_add(out, " --force");
}

void suggest_settling(Invocation *call, const Results *results) {
    Needs needs = needs_a_human(results, &call->report);
    if (!needs.count)
        return;
    if (needs.count == 1)
        diagnose_warning(&call->diagnostics, IN_REQUEST,
                         "1 case needs a human; this command settles it");
    else
        diagnose_warning(&call->diagnostics, IN_REQUEST,
                         "%zu cases need a human; this command settles the first, and takes the "
                         "others' flags too",
                         needs.count);
    FREED_BY(buffer_free) Buffer command = {0};
    add_this_command(call, &command);
    buffer_printf(&command, " %s", needs.items[0].flags);
    diagnose_detail(&call->diagnostics, command.data);
}
