#include "emu/render/measure_report.h"
#include "emu/render/svg/chart.h"
#include "emu/render/svg/svg.h"
#include "isa/support/text.h"
#include "tests/support/harness.h"
#include "tests/support/listings.h"

#include <string.h>

#define assert_has(report, part) ck_assert_msg(count_in(report, part), "no %s", part)

static size_t count_between(const char *from, const char *to, const char *part) {
    size_t count = 0;
    for (const char *at = strstr(from, part); at && at < to; at = strstr(at + 1, part))
        count++;
    return count;
}

static size_t count_in(const Report *report, const char *part) {
    const char *text = buffer_text(&report->text);
    return count_between(text, text + report->text.length, part);
}

// Within the group that has this tooltip.
static size_t count_in_group(Report *report, const char *tooltip, const char *part) {
    const char *group =
        strstr(buffer_text(&report->text), formatted(report, "<title>%s<", tooltip));
    ck_assert_ptr_nonnull(group);
    return count_between(group, strstr(group, "</g>"), part);
}

static Report timeline_of(const Run *run) {
    Report report = {0};
    draw_timeline(&report, &(Subject){"test.s", "test", &run->settings}, &run->image, &run->trace);
    return report;
}

#define MASKED "SNEVS.D V1,F0\nMULV V2,V3,V4\n"

static const struct {
    const char *source, *machine;
    int64_t length;
    size_t chains;
} timelines[] = {
    {DAXPY, "textbook", 64, 2},
    {DAXPY, "textbook", 130, 6},
    {DAXPY, "textbook chaining=none", 64, 0},
    {DAXPY, "textbook units.mem=3", 64, 4},
    {DAXPY, "mit", 32, 0},
    {CRAY_PRODUCT, "cray1", 64, 2},
    {"LV V1,Rx\nADDV V2,V1,V1", "pipeline", 64, 1},
    {"LV V1,Rx\nMULV V1,V2,V3\nADDV V4,V1,V5", "pipeline", 64, 1},
    {MASKED, "pipeline", 64, 1},
    {"SNEVS.D V1,F0\nCVM\nMULV V2,V3,V4", "pipeline", 64, 0},
};

TEST_EACH(a_timeline_shows_the_trace, COUNT_OF(timelines)) {
    Run *run = run_source(timelines[_i].source, timelines[_i].machine, timelines[_i].length);
    Report report = timeline_of(run);
    const Schedule *last = &array_last(&run->trace.events)->schedule;
    ck_assert_uint_eq(count_in(&report, "class=\"instruction\""), run->trace.events.count);
    ck_assert_uint_eq(count_in(&report, "class=\"convoy\""), last->convoy);
    ck_assert_uint_eq(count_in(&report, "class=\"strip\""), last->strip);
    ck_assert_uint_eq(count_in(&report, "class=\"chain\""), timelines[_i].chains);
    array_each (event, &run->trace.events) {
        assert_has(&report, formatted(&report, ">%s<", whole(&report, event->schedule.start)));
        assert_has(&report,
                   formatted(&report, ">%s–%s<", whole(&report, event->schedule.first_result),
                             whole(&report, event->schedule.last_result)));
    }
    report_free(&report);
    run_free(run);
}

TEST(a_long_timeline_is_cut_between_strips) {
    Run *run = run_source(DAXPY, "textbook", 6400);
    Report report = timeline_of(run);
    ck_assert_uint_eq(count_in(&report, "class=\"instruction\""), 20);
    assert_has(&report, "The first 20 of 500 vector instructions");
    ck_assert_uint_lt(report.text.length, 50000);
    report_free(&report);
    run_free(run);
}

TEST(any_bytes_stay_text) {
    Settings settings = settings_default();
    Report report = {0};
    draw_timeline(&report, &(Subject){"<a b=\"&\">\x1b\xff\xef\xbf\xbf\n", "]]>", &settings},
                  &(Image){0}, &(Trace){0});
    assert_has(&report, "<title>&lt;a b=&quot;&amp;&quot;&gt;\\x1b\ufffd\ufffd  on ]]&gt;</title>");
    ck_assert_uint_eq(count_in(&report, "<a") + count_in(&report, "\x1b"), 0);
    ck_assert(text_is_utf8(report.text.data, report.text.length));
    report_free(&report);
}

TEST(wide_text_is_cut_between_characters) {
    Report report = {0};
    Canvas canvas = {0};
    Font font = {10};
    canvas_text_within(&canvas, (Spot){0}, font, canvas_text_width(font, "123456"), "向量长度");
    canvas_finish(&canvas, 10, 10, "", "", &report.text);
    assert_has(&report, ">向量…<");
    report_free(&report);
}

TEST(ticks_are_round_and_cover_the_data) {
    Report report = {0};
    for (int i = 1; i < 3000; i += 7) {
        double high = (double)i * i * i / 1e5;
        Scale scale = round_scale(&report, "", 0, high, 0);
        ck_assert(scale.tick_count >= 4 && scale.tick_count <= 10);
        ck_assert_double_ge(scale.ticks[scale.tick_count - 1].value, high * (1 - 1e-12));
        for (size_t tick = 0; tick < scale.tick_count; tick++)
            ck_assert_uint_le(strlen(scale.ticks[tick].label), 8);
    }
    report_free(&report);
}

typedef void (*MeasurementView)(Report *, const Subject *, const Measurement *);

static void draw_figures(Report *report, const Subject *subject, const Measurement *measurement) {
    draw_measurement(report, subject, &(Image){0}, measurement);
}

static void plot_figures(Report *report, const Subject *subject, const Measurement *measurement) {
    (void)subject;
    plot_rate(report, measurement);
}

static Report viewed(MeasurementView view, const char *source, const char *machine, double scalar) {
    Settings settings = machine_named(machine);
    Measurement measurement;
    Diagnostics diagnostics = {0};
    ck_assert_int_eq(measure(&(Experiment){"test.s", source}, &settings,
                             (ScalarRival){.cycles_per_element = scalar}, &measurement,
                             &diagnostics),
                     TRIAL_DONE);
    Report report = {0};
    view(&report, &(Subject){"test.s", "test", &settings}, &measurement);
    measurement_free(&measurement);
    return report;
}

static const struct {
    const char *source, *machine;
    double scalar_cycles;
    size_t curves, marks, marks_beyond;
    const char *drawn, *plotted;
} measurements[] = {
    {DAXPY, "textbook", 59, 2, 3, 0, ">R∞/2 = 125<", "\n          ^ n½ = 13\n"},
    {DAXPY, "textbook", 0, 2, 1, 0, ">n½ = 13<", "  250 |--"},
    {DAXPY, "textbook mvl=1", 0, 2, 1, 0, "Chimes: none", "R∞/2\n"},
    {"ADDV V1,V2,V3", "pipeline latency.add=5000", 1.5, 2, 0, 3, ">nv = 10001<", "n½ = 5000 ->"},
    {"LV V1,Rx\nSV Ry,V1", "textbook", 1, 1, 0, 0, "R∞: none", "T(n)"},
};

TEST_EACH(a_measurement_marks_the_figures_that_exist, COUNT_OF(measurements)) {
    const __typeof__(*measurements) *row = &measurements[_i];
    Report picture = viewed(draw_figures, row->source, row->machine, row->scalar_cycles);
    ck_assert_uint_eq(count_in(&picture, "class=\"curve\""), row->curves);
    ck_assert_uint_eq(count_in(&picture, "class=\"mark\""), row->marks);
    ck_assert_uint_eq(count_in(&picture, "class=\"mark-beyond\""), row->marks_beyond);
    ck_assert_uint_eq(count_in(&picture, "nan") + count_in(&picture, "inf"), 0);
    assert_has(&picture, row->drawn);
    report_free(&picture);

    Report plot = viewed(plot_figures, row->source, row->machine, row->scalar_cycles);
    assert_has(&plot, row->plotted);
    ck_assert_uint_eq(count_in(&plot, " \n"), 0);
    for (const char *line = plot.text.data; *line; line += strcspn(line, "\n") + 1)
        ck_assert_uint_le(text_width(line, strcspn(line, "\n")), 80);
    report_free(&plot);
}

// Without `words`, the values are 1 to `count`.
static void add_axis(Sweep *sweep, const char *key, size_t count, const char *const *words) {
    Buffer problem = {0};
    Axis axis = {key, strcmp(key, "n") == 0 ? NULL : setting_find(key, &problem)};
    for (size_t i = 0; i < count; i++)
        array_push(&axis.values, words ? words[i] : arena_printf(&sweep->strings, "%zu", i + 1));
    array_push(&sweep->axes, axis);
    sweep->row_count = (sweep->row_count ? sweep->row_count : 1) * count;
    sweep->rows = arena_allocate(&sweep->strings, sweep->row_count * sizeof *sweep->rows);
    for (size_t i = 0; i < sweep->row_count; i++)
        sweep->rows[i].cycles = (int64_t)i;
}

// Frees the sweep.
static Report picture_of(Sweep *sweep) {
    Settings settings = settings_default();
    Report report = {0};
    draw_sweep(&report, &(Subject){"test.s", "test", &settings}, sweep);
    array_each (axis, &sweep->axes)
        array_free(&axis->values);
    array_free(&sweep->axes);
    arena_free(&sweep->strings);
    ck_assert_uint_eq(count_in(&report, "nan") + count_in(&report, "inf"), 0);
    return report;
}

TEST(a_sweep_runs_along_n_and_breaks_at_failures) {
    Sweep sweep = {0};
    add_axis(&sweep, "n", 5, NULL);
    add_axis(&sweep, "lanes", 3, NULL);
    sweep.rows[2 * 3 + 1].error = "failed";
    Report report = picture_of(&sweep);
    ck_assert_uint_eq(count_in(&report, "class=\"curve\""), 3);
    ck_assert_uint_eq(count_in_group(&report, "lanes = 1", "<polyline"), 1);
    ck_assert_uint_eq(count_in_group(&report, "lanes = 2", "<polyline"), 2);
    assert_has(&report, "failed: 1 of 15");
    report_free(&report);
}

TEST(words_are_categories) {
    Sweep sweep = {0};
    add_axis(&sweep, "n", 1, (const char *[]){"64"});
    add_axis(&sweep, "chaining", 2, (const char *[]){"none", "slot"});
    Report report = picture_of(&sweep);
    assert_has(&report, ">none<");
    assert_has(&report, ">slot<");
    assert_has(&report, ">n = 64<");
    report_free(&report);
}

TEST(a_large_sweep_is_thinned_and_says_so) {
    Sweep sweep = {0};
    add_axis(&sweep, "lanes", 20, NULL);
    add_axis(&sweep, "n", 3000, NULL);
    for (size_t i = 1; i < 3000; i += 3)
        sweep.rows[i].error = "failed";
    Report report = picture_of(&sweep);
    ck_assert_uint_eq(count_in(&report, "class=\"curve\""), CURVE_STYLES);
    ck_assert_uint_eq(count_in_group(&report, "lanes = 1", "<polyline"), 0);
    ck_assert_uint_eq(count_in_group(&report, "lanes = 20", ","), 1001 + 3 * 8);
    assert_has(&report, "8 of the 20 curves");
    assert_has(&report, "One point in 3");
    report_free(&report);
}

TEST(a_sweep_of_one_failed_point_still_has_axes) {
    Sweep sweep = {0};
    add_axis(&sweep, "tloop", 1, NULL);
    sweep.rows[0].error = "failed";
    Report report = picture_of(&sweep);
    assert_has(&report, ">tloop (cycles)<");
    report_free(&report);
}
