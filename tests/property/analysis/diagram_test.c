// A run's timeline, as JSON and as a chart, tells the same story as the totals printed beside it.
#include "emu/render/run_report.h"
#include "tests/property/generate/runs.h"

static int64_t number_at(const json_t *object, const char *key) {
    ck_assert_msg(json_is_integer(json_object_get(object, key)), "no %s", key);
    return json_integer_value(json_object_get(object, key));
}

static void assert_rows_add_up(const json_t *json, const TimingSummary *totals,
                               const Settings *settings) {
    int64_t lanes = settings->lanes;
    int64_t busy[UNIT_COUNT] = {0};
    int64_t strips = 0;
    const json_t *timeline = json_object_get(json, "timeline");
    for (size_t i = 0; i < json_array_size(timeline); i++) {
        const json_t *row = json_array_get(timeline, i);
        ck_assert_int_le(number_at(row, "done"), number_at(json, "cycles"));
        strips = number_at(row, "strip");
        for (unsigned unit = 0; unit < UNIT_COUNT; unit++)
            if (strcmp(json_string_value(json_object_get(row, "unit")), unit_name(unit)) == 0)
                busy[unit] += (number_at(row, "length") + lanes - 1) / lanes;
    }
    ck_assert_int_eq(strips, number_at(json, "strips"));
    ck_assert_uint_eq(json_array_size(json_object_get(json, "convoys")), totals->convoys);
    // Scalars use the multifunction pipeline too, and have no row. A row's length counts the
    // elements that were skipped.
    for (unsigned unit = 0; unit < UNIT_COUNT; unit++) {
        ck_assert(unit == UNIT_ARITH || busy[unit] >= totals->units[unit].busy_cycles);
        ck_assert(settings->masked_elements == MASKED_SKIPPED ||
                  busy[unit] <= totals->units[unit].busy_cycles);
    }
}

// Each bar begins, turns to results and ends in the columns that hold its row's cycles.
static void assert_bars_match_rows(const char *text, const json_t *timeline) {
    const char *line = strstr(text, "\n  Cycle  ") + 1;
    size_t origin = strcspn(line, "|");
    int64_t scale = strtoll(strstr(line, "one column is ") + strlen("one column is "), NULL, 10);
    for (size_t i = 0; i < json_array_size(timeline); i++) {
        const json_t *row = json_array_get(timeline, i);
        line = strchr(line, '\n') + 1;
        const char *bar = line + origin;
        ck_assert_int_eq(strspn(bar, " "), number_at(row, "start") / scale);
        ck_assert_int_eq(strspn(bar, " -"), number_at(row, "first_result") / scale);
        ck_assert_int_eq(strspn(bar, " -#") - 1, number_at(row, "last_result") / scale);
    }
}

TEST_EACH(the_timeline_agrees_with_the_totals, 100) {
    Random random = {(uint64_t)_i};
    Settings settings = random_machine(&random, random_between(&random, 1, MOST_MVL));
    Image image = random_program_image(&random, &settings);
    Trace trace = {.scope = TRACE_VECTORS};
    RunOptions options = {0};
    trace_listen(&trace, &options);
    Finished traced = run_image(&image, &settings, options);
    // The totals come from a run that nothing watched, which takes other paths through the engine.
    Finished quiet = run_image(&image, &settings, (RunOptions){0});
    RunView view = {.subject = {"random.s", "random", &settings},
                    .image = &image,
                    .result = quiet.result,
                    .timeline = &trace};
    Report report = {0};
    json_t *json = run_as_json(&report, &view);
    assert_rows_add_up(json, &quiet.result->timing, &settings);
    run_as_text(&report, &view);
    if (trace.events.count)
        assert_bars_match_rows(report.text.data, json_object_get(json, "timeline"));

    json_decref(json);
    report_free(&report);
    trace_free(&trace);
    machine_destroy(traced.machine);
    machine_destroy(quiet.machine);
    image_free(&image);
}
