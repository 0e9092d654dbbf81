// Cycles against one axis of a sweep, with a curve for each combination of the others.
#include "emu/render/svg/chart.h"
#include "emu/render/svg/svg.h"
#include "isa/support/text.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 960, CHART_HEIGHT = 460, MOST_POINTS = 1000, MOST_NAMED_TICKS = 16 };

// Where one value of the horizontal axis lies.
typedef struct {
    double x;
    size_t index; // among the axis's values
} Position;

typedef struct {
    Report *report;
    const Sweep *sweep;
    size_t across;       // the horizontal axis
    size_t row_spacing;  // between its neighbouring values
    Position *positions; // rising
    size_t position_count;
    size_t thinning; // one position in so many is drawn
    bool categories;
} Plan;

typedef struct {
    size_t first_row;
    Spot *points;
    size_t count;
} Curve;

static size_t horizontal_axis(const Sweep *sweep) {
    size_t chosen = sweep->axes.count - 1;
    for (size_t i = 0; i < sweep->axes.count; i++) {
        if (sweep->axes.items[i].values.count < 2)
            continue;
        chosen = i;
        if (!sweep->axes.items[i].setting)
            break;
    }
    return chosen;
}

static int compare_positions(const void *left, const void *right) {
    const Position *a = left;
    const Position *b = right;
    return a->x != b->x ? ORDER_OF(a->x, b->x) : ORDER_OF(a->index, b->index);
}

static Plan plan_of(Report *report, const Sweep *sweep) {
    Plan plan = {report, sweep, horizontal_axis(sweep), .row_spacing = 1};
    for (size_t i = plan.across + 1; i < sweep->axes.count; i++)
        plan.row_spacing *= sweep->axes.items[i].values.count;
    const Axis *axis = &sweep->axes.items[plan.across];
    size_t count = plan.position_count = axis->values.count;
    plan.thinning = (count + MOST_POINTS - 1) / MOST_POINTS;
    plan.positions = arena_allocate(&report->arena, count * sizeof *plan.positions);
    for (size_t i = 0; i < count; i++) {
        char *end = NULL;
        plan.positions[i] = (Position){strtod(axis->values.items[i], &end), i};
        plan.categories |= *end || !isfinite(plan.positions[i].x);
    }
    for (size_t i = 0; plan.categories && i < count; i++)
        plan.positions[i].x = (double)i;
    qsort(plan.positions, count, sizeof *plan.positions, compare_positions);
    return plan;
}

static const char *axis_title(Report *report, const Axis *axis) {
    static const struct {
        const char *prefix;
        Message title;
    } units[] = {
        {"mvl", MESSAGE_SWEEP_IN_ELEMENTS},     {"lanes", MESSAGE_SWEEP_IN_LANES},
        {"clock_mhz", MESSAGE_SWEEP_IN_MHZ},    {"memory_bytes", MESSAGE_SWEEP_IN_BYTES},
        {"units.", MESSAGE_SWEEP_IN_PIPELINES}, {"queue_depth", MESSAGE_SWEEP_IN_INSTRUCTIONS},
        {"latency.", MESSAGE_SWEEP_IN_CYCLES},  {"scalar.", MESSAGE_SWEEP_IN_CYCLES},
        {"transfer", MESSAGE_SWEEP_IN_CYCLES},  {"writeback", MESSAGE_SWEEP_IN_CYCLES},
        {"dead_time", MESSAGE_SWEEP_IN_CYCLES}, {"issue_cycles", MESSAGE_SWEEP_IN_CYCLES},
        {"tloop", MESSAGE_SWEEP_IN_CYCLES},     {"bank_busy", MESSAGE_SWEEP_IN_CYCLES},
    };
    if (!axis->setting)
        return phrase(report, MESSAGE_AXIS_LENGTH);
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (starts_with(axis->key, units[i].prefix))
            return phrase(report, units[i].title, axis->key);
    return axis->key;
}

// As 1, 2, 4, 8 do: a linear axis would crowd them at its left.
static bool keeps_doubling(const Plan *plan) {
    for (size_t i = 1; i < plan->position_count; i++)
        if (plan->positions[i].x < 2 * plan->positions[i - 1].x)
            return false;
    return plan->position_count > 3 && plan->positions[0].x > 0;
}

static Scale horizontal_scale(const Plan *plan) {
    const Axis *axis = &plan->sweep->axes.items[plan->across];
    size_t count = plan->position_count;
    Scale scale = {axis_title(plan->report, axis), plan->positions[0].x,
                   plan->positions[count - 1].x};
    if (plan->categories || scale.low == scale.high) {
        scale.low -= 0.5;
        scale.high += 0.5;
    } else if (keeps_doubling(plan)) {
        scale.logarithmic = true;
        scale.title = phrase(plan->report, MESSAGE_SWEEP_LOG_SCALE, scale.title);
    } else {
        bool is_real = axis->setting && axis->setting->kind == SETTING_REAL;
        return round_scale(plan->report, scale.title, scale.low, scale.high, is_real ? 0 : 1);
    }
    for (size_t i = 0; i < count; i += (count + MOST_NAMED_TICKS - 1) / MOST_NAMED_TICKS)
        scale.ticks[scale.tick_count++] =
            (Tick){plan->positions[i].x, axis->values.items[plan->positions[i].index]};
    return scale;
}

// A failed point breaks the curve even where thinning would have passed over it.
static Curve curve_of(const Plan *plan, size_t number) {
    size_t spacing = plan->row_spacing;
    size_t count = plan->position_count;
    Curve curve = {number / spacing * spacing * count + number % spacing};
    size_t room = 2 * (count / plan->thinning + 2);
    curve.points = arena_allocate(&plan->report->arena, room * sizeof *curve.points);
    for (size_t i = 0; i < count; i++) {
        Position position = plan->positions[i];
        const SweepRow *row = &plan->sweep->rows[curve.first_row + position.index * spacing];
        bool in_gap = curve.count && isnan(curve.points[curve.count - 1].y);
        if (row->error ? !in_gap : i % plan->thinning == 0 || i + 1 == count)
            curve.points[curve.count++] =
                (Spot){position.x, row->error ? NAN : (double)row->cycles};
    }
    return curve;
}

// A row's values on the other axes: either those that vary, or those that do not.
static const char *other_values(const Plan *plan, size_t row, bool varying) {
    const char *text = "";
    for (size_t i = 0; i < plan->sweep->axes.count; i++) {
        const Axis *axis = &plan->sweep->axes.items[i];
        if (i != plan->across && (axis->values.count > 1) == varying)
            text = formatted(plan->report, "%s%s%s = %s", text, *text ? ", " : "", axis->key,
                             axis->values.items[sweep_value_index(plan->sweep, row, i)]);
    }
    return text;
}

static void note_omissions(Page *page, const Plan *plan, size_t drawn, size_t curve_count) {
    Report *report = page->report;
    size_t failed = 0;
    for (size_t i = 0; i < plan->sweep->row_count; i++)
        failed += plan->sweep->rows[i].error != NULL;
    if (drawn < curve_count)
        page_note(page, phrase(report, MESSAGE_SWEEP_SOME_CURVES, whole(report, (int64_t)drawn),
                               whole(report, (int64_t)curve_count)));
    if (plan->thinning > 1)
        page_note(page, phrase(report, MESSAGE_SWEEP_SOME_POINTS,
                               whole(report, (int64_t)plan->thinning)));
    if (failed)
        page_note(page, phrase(report, MESSAGE_SWEEP_GAPS, whole(report, (int64_t)failed),
                               whole(report, (int64_t)plan->sweep->row_count)));
}

void draw_sweep(Report *report, const Subject *subject, const Sweep *sweep) {
    if (!sweep->axes.count || !sweep->row_count) {
        Page page = page_begin(report, subject, WIDTH, phrase(report, MESSAGE_SWEEP_NO_CURVES));
        page_finish(&page, phrase(report, MESSAGE_SWEEP_EMPTY));
        return;
    }
    Plan plan = plan_of(report, sweep);
    size_t curve_count = sweep->row_count / plan.position_count;
    size_t drawn = curve_count < CURVE_STYLES ? curve_count : CURVE_STYLES;
    Curve curves[CURVE_STYLES];
    const char *labels[CURVE_STYLES];
    double most_cycles = 0;
    for (size_t i = 0; i < drawn; i++) {
        // Spread evenly, from the first to the last.
        curves[i] = curve_of(&plan, i ? i * (curve_count - 1) / (drawn - 1) : 0);
        labels[i] = other_values(&plan, curves[i].first_row, true);
        for (size_t j = 0; j < curves[i].count; j++)
            most_cycles = fmax(most_cycles, curves[i].points[j].y);
    }

    Page page = page_begin(report, subject, WIDTH, other_values(&plan, 0, false));
    Scale x = horizontal_scale(&plan);
    Scale y = round_scale(report, phrase(report, MESSAGE_AXIS_TIME), 0, most_cycles, 1);
    Box frame = {PAGE_MARGIN, page.bottom + 8, WIDTH - 3 * PAGE_MARGIN, CHART_HEIGHT};
    Chart chart = chart_begin(&page.canvas, frame, &x, &y);
    for (size_t i = 0; i < drawn; i++) {
        canvas_begin_group(&page.canvas, "curve", drawn > 1 ? labels[i] : NULL);
        chart_curve(&chart, curves[i].points, curves[i].count, i);
        chart_markers(&chart, curves[i].points, curves[i].count, i);
        canvas_end_group(&page.canvas);
    }
    page.bottom = frame.y + frame.height;
    if (drawn > 1)
        chart_legend(&page, labels, drawn);
    note_omissions(&page, &plan, drawn, curve_count);
    page_finish(&page, formatted(report, "%s; %s", y.title, x.title));
}
