// A class's results on their way to the screen, the feedback folder and the gradebook.
#include "emu/service/grade/commands.h"

#include "emu/grade/results/doubts.h"
#include "emu/web/html.h"

ExitStatus plan_delivery(Invocation *call, const char *assignment, Delivery *delivery) {
    const char *format = option_value(call, OPTION_FORMAT);
    const char *output = option_value(call, OPTION_OUTPUT);
    if (!!format + !!option_value(call, OPTION_JSON) + !!option_value(call, OPTION_CSV) > 1)
        return usage_error(call, "give only one of --format, --csv and --json");
    delivery->exporter = format ? exporter_named(format, &call->problem) : NULL;
    TRY(require(call, !format || delivery->exporter));
    TRY(plan_gradebook(call, assignment, delivery));
    const char *page = option_value(call, OPTION_HTML);
    // Any table may be all that there is of a gradebook.
    if (output && has_extension(output, ".csv .tsv"))
        TRY(check_unused(call, output));
    if (output)
        TRY(check_output_path(call, OUTPUT_RESULTS, output));
    if (page)
        TRY(check_output_path(call, OUTPUT_PAGE, page));
    return plan_feedback(call);
}

static json_t *with_submissions(json_t *heading, const Results *results) {
    json_t *submissions = put_array(heading, "submissions");
    array_each (graded, &results->submissions)
        json_array_append_new(submissions, graded_as_json(results, graded));
    return heading;
}

static ExitStatus write_page(Invocation *call, const Results *results, const char *path) {
    json_t *json = with_submissions(results_heading(results), results);
    FREED_BY(buffer_free) Buffer page = {0};
    grade_page(json, call->report.language, &page);
    json_decref(json);
    return write_output_file(call, OUTPUT_PAGE, path, &page);
}

static bool has_skipped_work(const Results *results) {
    array_each (skipped, &results->skipped)
        if (skipped->needs_human)
            return true;
    return false;
}

static void print_results(Invocation *call, const Delivery *delivery, const Results *results,
                          json_t *gradebook, const char *gradebook_summary) {
    Report *report = &call->report;
    json_t *heading = wants_data(call) ? results_heading(results) : NULL;
    if (heading && gradebook_summary)
        put(heading, "gradebook", json_incref(gradebook));
    if (call->request->wants_data)
        keep_data(call, with_submissions(json_copy(heading), results));
    // A class's JSON is long, so it is printed a submission at a time.
    if (!wants_text(call)) {
        write_results_json(results, json_incref(heading), &report->text,
                           option_value(call, OPTION_OUTPUT) ? NULL : call->host.print_early);
    } else if (option_value(call, OPTION_CSV)) {
        write_scores_csv(results, &report->text);
    } else if (delivery->exporter) {
        export_results(delivery->exporter, results, option_value(call, OPTION_PUBLISHED), report);
    } else {
        if (results->submissions.count == 1 && !has_skipped_work(results))
            write_feedback(results, results->submissions.items, report);
        else
            write_class(results, report);
        if (gradebook_summary)
            report_line(report, gradebook_summary);
        write_needs(results, report);
    }
    json_decref(heading);
}

// A lone file that goes into no gradebook is being tried, or is on a platform that keeps the time.
static bool is_handed_in(const Delivery *delivery, const Results *results) {
    return delivery->filled_path || results->submissions.count != 1 ||
           results->submissions.items[0].student.platform != PLATFORM_PLAIN;
}

static void decide_lateness(Invocation *call, const Delivery *delivery, Results *results) {
    results->rest_are_on_time |= !is_handed_in(delivery, results);
    if (!doubt_unknown_lateness(results))
        return;
    diagnose_warning(&call->diagnostics, IN_REQUEST,
                     "lateness costs marks, but nothing here says who was late");
    diagnose_hint(&call->diagnostics,
                  "give Moodle's worksheet as --gradebook; for Blackboard give `late` a `due`; or "
                  "settle those who were late, and the rest with --settle '*:late=0'");
}

// These formats cannot withhold a mark, and a missing key is not the student's fault.
static ExitStatus check_lone_export(Invocation *call, const Exporter *exporter,
                                    const Results *results) {
    if (results->submissions.count != 1)
        return usage_error(call, "the %s format describes one submission, and these are %zu",
                           exporter->name, results->submissions.count);
    const Graded *graded = results->submissions.items;
    for (size_t i = 0; i < results->items.count && !graded->is_marked_by_hand; i++)
        if (graded->marks[i].obstacle == OBSTACLE_NO_KEY) {
            diagnose_error(&call->diagnostics, IN_REQUEST,
                           "'%s' has no key for this student, so there is no mark to export",
                           results->items.items[i].name);
            return EXIT_INPUT;
        }
    return EXIT_DONE;
}

// Decides what the marks are and whose, or that a person must.
static ExitStatus decide(Invocation *call, Delivery *delivery, Results *results) {
    TRY(settle_after_grading(call, results));
    if (delivery->filled_path && !match_gradebook(call, delivery, results))
        return EXIT_INPUT;
    decide_lateness(call, delivery, results);
    if (delivery->exporter && delivery->exporter->is_for_one)
        return check_lone_export(call, delivery->exporter, results);
    return EXIT_DONE;
}

// The list is on stderr too wherever the text that holds it is not what is seen. The command is
// only there, so that merged shards print the same as a whole run.
static void warn_of_needs(Invocation *call, const Delivery *delivery, const Results *results) {
    bool is_text = !delivery->exporter && !option_value(call, OPTION_JSON) &&
                   !option_value(call, OPTION_CSV) && !option_value(call, OPTION_OUTPUT);
    if (delivery->exporter && delivery->exporter->is_for_one)
        return;
    FREED_BY(report_free) Report list = {0};
    if (!is_text)
        write_needs(results, &list);
    if (list.text.length) {
        diagnose_warning(&call->diagnostics, IN_REQUEST, "not every mark is certain");
        diagnose_detail(&call->diagnostics, list.text.data + 1);
    }
    suggest_settling(call, results);
}

static bool passes_check(const Results *results) {
    array_each (graded, &results->submissions)
        if (!has_mark(graded) || loses_marks(results, graded))
            return false;
    return !has_skipped_work(results);
}

ExitStatus deliver_results(Invocation *call, Delivery *delivery, Results *results) {
    TRY(decide(call, delivery, results));
    const char *page = option_value(call, OPTION_HTML);
    const char *gradebook_summary = NULL;
    json_t *gradebook = json_object();
    ExitStatus status = deliver_feedback(call, results);
    if (!status && delivery->filled_path)
        status = fill_gradebook(call, delivery, results, gradebook, &gradebook_summary);
    if (!status && page)
        status = write_page(call, results, page);
    warn_of_needs(call, delivery, results);
    print_results(call, delivery, results, gradebook, status ? NULL : gradebook_summary);
    json_decref(gradebook);
    ExitStatus printed = divert_report(call);
    TRY(status);
    TRY(printed);
    return option_value(call, OPTION_CHECK) && !passes_check(results) ? EXIT_INPUT : EXIT_DONE;
}

void delivery_free(Delivery *delivery) {
    grid_free(&delivery->gradebook.grid);
    grid_free(&delivery->groups.grid);
    buffer_free(&delivery->gradebook_bytes);
    buffer_free(&delivery->groups_bytes);
}
