#include "emu/service/grade/commands.h"

#include "emu/grade/grader.h"
#include "emu/render/shard.h"

static OPTION(PLATFORM, "platform", 0, "NAME",
              "Read names as canvas, moodle, blackboard or plain (default: what fits the class)");
static OPTION(REVEAL, "reveal", 0, NULL, "Show the values of hidden tests in their messages");

// Gradescope says whose submission it is in a file beside its folder.
static const char *gradescope_student(Invocation *call, const char *folder) {
    Buffer bytes = {0};
    host_read(&call->host, formatted(&call->report, "%s/../submission_metadata.json", folder),
              &bytes);
    json_t *metadata = json_loadb(buffer_text(&bytes), bytes.length, 0, NULL);
    buffer_free(&bytes);
    const json_t *user = json_array_get(json_object_get(metadata, "users"), 0);
    const char *id = json_string_value(json_object_get(user, "sid"));
    id = id && *id ? id : json_string_value(json_object_get(user, "email"));
    id = id ? formatted(&call->report, "%s", id) : NULL;
    json_decref(metadata);
    return id;
}

static ExitStatus choose_platform(Invocation *call, Roster *roster) {
    roster->platform = option_value(call, OPTION_PLATFORM);
    if (!roster->platform || platform_named(roster->platform) < PLATFORM_COUNT)
        return EXIT_DONE;
    Buffer names = {0};
    for (Platform platform = 0; platform < PLATFORM_COUNT; platform++)
        buffer_printf(&names, "%s%s", platform ? ", " : "", rules_of(platform)->name);
    return usage_error(call, "unknown platform '%s'; the platforms are %s", roster->platform,
                       report_keep(&call->report, &names));
}

static ExitStatus read_class(Invocation *call, const Assignment *assignment, Roster *roster) {
    const char *const paths[] = {call->operand,
                                 assignment->path,
                                 assignment->reference.path,
                                 assignment->starter.path,
                                 assignment->handout.path,
                                 option_value(call, OPTION_GRADEBOOK),
                                 option_value(call, OPTION_FEEDBACK),
                                 option_value(call, OPTION_OUTPUT)};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        if (paths[i])
            arena_push(&roster->arena, &roster->instructors_own, paths[i]);
    if (!roster_read(roster, call->operands.items + 1, call->operands.count - 1,
                     &call->diagnostics))
        return EXIT_OUTPUT;
    array_each (skipped, &roster->skipped)
        if (skipped->needs_human && !roster->submissions.count) {
            diagnose_error(&call->diagnostics, IN_REQUEST, "there is nothing to grade");
            return EXIT_INPUT;
        }
    return EXIT_DONE;
}

static ExitStatus list_submissions(Invocation *call, const Assignment *assignment,
                                   const Exporter *exporter, Roster *roster) {
    const char *id = option_value(call, OPTION_STUDENT);
    const char *first = call->operands.items[1];
    if (id || (exporter && exporter->is_for_one)) {
        if (call->operands.count > 2)
            return usage_error(call, "%s takes one file, folder or zip",
                               id ? "--student" : "this format");
        if (!id && exporter->write == write_gradescope)
            id = gradescope_student(call, first);
        if (!id && assignment->questions.count && exporter->write != write_gradescope)
            return usage_error(
                call, "the questions differ from student to student, so give --student ID");
        if (!id && assignment->questions.count)
            diagnose_warning(&call->diagnostics, (Place){.file = first},
                             "no student is named, so the questions' variant follows this name");
        roster_add_one(roster, first, id, &call->diagnostics);
        return EXIT_DONE;
    }
    return read_class(call, assignment, roster);
}

static ExitStatus grade(Invocation *call, const Assignment *assignment, const Roster *roster,
                        Shard shard, Delivery *delivery) {
    Judging judging = {option_value(call, OPTION_REVEAL), host_interrupt(&call->host),
                       call->report.language};
    FREED_BY(results_free) Results results = {0};
    grade_class(assignment, roster, shard, judging, &results);
    if (*judging.interrupt) {
        diagnose_error(&call->diagnostics, IN_REQUEST, "interrupted, so nothing was written");
        give_stop(call, STATUS_INTERRUPTED);
        return EXIT_STOPPED;
    }
    if (!option_value(call, OPTION_SHARD))
        return deliver_results(call, delivery, &results);
    return give_shard(call, results_as_shard(&results, shard, roster->submissions.count,
                                             grading_fingerprint(assignment, roster, judging)));
}

// A student may see all that an autograder prints, and messages quote the reference and hidden
// tests. What is left says where the instructor should look.
static void withhold_quotes(Diagnostics *diagnostics, const char *assignment) {
    size_t kept = 0;
    array_each (said, &diagnostics->list) {
        bool is_elsewhere = strcmp(said->file, assignment) != 0;
        if (is_elsewhere && said->severity == SEVERITY_WARNING)
            continue;
        said->excerpt = said->detail = NULL;
        if (is_elsewhere) {
            said->message = "there is an error here, which --format does not show to students";
            said->hint = "`chime lab check` gives its cause";
            said->note = NULL;
        }
        diagnostics->list.items[kept++] = *said;
    }
    diagnostics->list.count = kept;
}

static ExitStatus run(Invocation *call) {
    Shard shard;
    TRY(read_shard(call, OPTIONS(GRADE_RESULT_OPTIONS, OPTION_CSV), &shard));
    FREED_BY(assignment_free) Assignment assignment = {0};
    ExitStatus loaded = load_assignment(call, &assignment);
    if (option_value(call, OPTION_FORMAT) && !option_value(call, OPTION_REVEAL))
        withhold_quotes(&call->diagnostics, operand_assignment(call));
    TRY(loaded);
    FREED_BY(delivery_free) Delivery delivery = {0};
    FREED_BY(roster_free)
    Roster roster = {.host = &call->host, .encoding = assignment.host.encoding};
    TRY(choose_platform(call, &roster));
    TRY(plan_delivery(call, assignment.name, &delivery));
    TRY(list_submissions(call, &assignment, delivery.exporter, &roster));
    TRY(settle_before_grading(call, &roster));
    return grade(call, &assignment, &roster, shard, &delivery);
}

const Command grade_command = {
    .name = "grade",
    .operand = "ASSIGNMENT SUBMISSION...",
    .summary = "Grade files, folders and a platform's zips against an assignment",
    .example =
        "chime grade programs/labs/strip-mining/assignment.yaml programs/labs/strip-mining/wrong",
    .options = OPTIONS(OPTION_OUTPUT, OPTION_SHARD, OPTION_STUDENT, OPTION_PLATFORM, OPTION_SETTLE,
                       OPTION_REVEAL, GRADE_RESULT_OPTIONS, OPTION_LANGUAGE, OPTION_CSV),
    .run = run,
};
