// One or two shards of a grading or a sweep, merged and reported in every format.
#include "emu/grade/export/export.h"
#include "emu/render/svg/svg.h"
#include "emu/render/sweep_report.h"
#include "emu/render/sweep_shard.h"
#include "tests/fuzz/fuzz.h"

static bool report_sweep(const Merge *merge, Report *report, Diagnostics *diagnostics) {
    Subject subject = {0};
    Settings settings;
    Sweep sweep = {0};
    bool valid = sweep_from_shards(merge, &subject, &settings, &sweep, diagnostics);
    if (valid && sweep_tally(&sweep).invalid < sweep.row_count) {
        sweep_as_text(report, &subject, &sweep);
        expect_printable(&report->text);
        sweep_as_csv(report, &sweep);
        result_finish(sweep_as_json(&sweep), &report->text);
        draw_sweep(report, &subject, &sweep);
    }
    sweep_free(&sweep);
    return valid;
}

static void export_as(const char *format, const Results *results, Report *report) {
    export_results(exporter_named(format, NULL), results, false, report);
}

static bool report_grades(const Merge *merge, Report *report, Diagnostics *diagnostics) {
    Results results = {0};
    bool valid = results_from_shards(merge, &results, diagnostics);
    if (valid) {
        write_class(&results, report);
        array_each (graded, &results.submissions)
            write_feedback(&results, graded, report);
        expect_printable(&report->text);
        write_scores_csv(&results, &report->text);
        write_results_json(&results, results_heading(&results), &report->text, NULL);
        export_as("junit", &results, report);
    }
    if (valid && results.submissions.count == 1) {
        export_as("gradescope", &results, report);
        export_as("autolab", &results, report);
        export_as("prairielearn", &results, report);
    }
    results_free(&results);
    return valid;
}

// Changes one value and leaves the JSON well formed.
static bool mutate(Buffer *input, Random *random) {
    static const char *const values[] = {"0",
                                         "1",
                                         "2",
                                         "-1",
                                         "0.5",
                                         "1e308",
                                         "-1e308",
                                         "4294967296",
                                         "9223372036854775807",
                                         "null",
                                         "true",
                                         "[]",
                                         "{}",
                                         "\"\"",
                                         "\"n\"",
                                         "\"\\u001b<\\n\""};
    const char *from = input->data + random_between(random, 0, (int64_t)input->length);
    const char *colon = strstr(from, "\":");
    if (!colon || strchr("[{", colon[2 + (colon[2] == ' ')]))
        return false;
    const char *rest = colon + strcspn(colon, ",}\n");
    Buffer changed = {0};
    buffer_append(&changed, input->data, (size_t)(colon - input->data));
    buffer_printf(&changed, "\":%s%s", values[random_between(random, 0, COUNT_OF(values) - 1)],
                  rest);
    buffer_free(input);
    *input = changed;
    return true;
}

FUZZ_TARGET(shards, mutate) {
    static const char *const names[] = {"1.json", "2.json"};
    provide_files(names[0], bytes, size);
    Merge merge = {0};
    Diagnostics diagnostics = {0};
    bool valid = true;
    for (size_t i = 0; i < COUNT_OF(names) && valid; i++) {
        Buffer file = {0};
        valid = host_peek(fuzz_host(), names[i], size, &file) ||
                merge_add(&merge, names[i], &file, &diagnostics);
        buffer_free(&file);
    }
    Report report = {0};
    valid = valid && merge_complete(&merge, &diagnostics) &&
            (strcmp(merge.command, "sweep") == 0 ? report_sweep : report_grades)(&merge, &report,
                                                                                 &diagnostics);
    expect_explained(valid, &diagnostics);
    report_free(&report);
    merge_free(&merge);
}
