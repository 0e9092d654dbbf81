#include "emu/render/net/reports.h"
#include "emu/render/svg/chart.h"

#include <math.h>

enum { PANEL_WIDTH = 560, PANEL_HEIGHT = 400, MARK_HEIGHT = 28 };

static const Pen saturation_pen = {COLOUR_VERMILION, 1.8, DASH_LONG};
static const Pen ideal_pen = {COLOUR_GREY, 1.2, DASH_DOTTED};

typedef ARRAY(Spot) Spots;

typedef struct {
    Spots latency, accepted; // against the offered load
    double highest_load;
    double saturated_at, stuck_at; // the least such loads, or infinity
} Curves;

static int by_x(const void *a, const void *b) {
    return ORDER_OF(((const Spot *)a)->x, ((const Spot *)b)->x);
}

// A saturated point has no latency to draw: it only grows with the length of the run.
static Curves gather(const LoadCurve *curve) {
    Curves curves = {.saturated_at = INFINITY, .stuck_at = INFINITY};
    array_each (point, &curve->points) {
        curves.highest_load = fmax(curves.highest_load, point->offered);
        if (point->status == NETWORK_IDLE)
            array_push(&curves.accepted, (Spot){point->offered, point->all.accepted});
        else if (point->status != NETWORK_INTERRUPTED)
            curves.stuck_at = fmin(curves.stuck_at, point->offered);
        if (point->saturated)
            curves.saturated_at = fmin(curves.saturated_at, point->offered);
        else if (point->all.messages)
            array_push(&curves.latency, (Spot){point->offered, point->all.latency});
    }
    array_sort(&curves.latency, by_x);
    array_sort(&curves.accepted, by_x);
    return curves;
}

static double highest(const Spots *spots) {
    double most = 0;
    array_each (spot, spots)
        most = fmax(most, spot->y);
    return most;
}

static Chart draw_panel(Page *page, const Curves *curves, double left, const char *title,
                        const Spots *spots) {
    Scale x = round_scale(page->report, phrase(page->report, MESSAGE_NET_OFFERED_AXIS), 0,
                          curves->highest_load, 0);
    Scale y = round_scale(page->report, title, 0, highest(spots) * 1.05, 0);
    Box frame = {left + PAGE_MARGIN, page->bottom + MARK_HEIGHT, PANEL_WIDTH - 3 * PAGE_MARGIN,
                 PANEL_HEIGHT};
    Chart chart = chart_begin(&page->canvas, frame, &x, &y);
    canvas_begin_group(&page->canvas, "curve", title);
    chart_curve(&chart, spots->items, spots->count, 0);
    chart_markers(&chart, spots->items, spots->count, 0);
    canvas_end_group(&page->canvas);
    return chart;
}

void draw_traffic(Report *report, const LoadCurve *curve) {
    const Traffic *traffic = &curve->traffic;
    Subject subject = {phrase(report, MESSAGE_NET_ON,
                              phrase(report, MESSAGE_NET_PATTERN, traffic->pattern.name),
                              traffic->topology->name)};
    Page page = page_begin(report, &subject, 2 * PANEL_WIDTH,
                           formatted(report, "%s; %s", flow_facts(report, traffic->settings),
                                     traffic_facts(report, traffic)));
    Curves curves = gather(curve);
    Chart latency =
        draw_panel(&page, &curves, 0, phrase(report, MESSAGE_NET_LATENCY_AXIS), &curves.latency);
    if (isfinite(curves.saturated_at))
        chart_mark(
            &latency, curves.saturated_at, 1, saturation_pen,
            phrase(report, MESSAGE_NET_SATURATED_AT, formatted(report, "%g", curves.saturated_at)));
    Chart accepted = draw_panel(&page, &curves, PANEL_WIDTH,
                                phrase(report, MESSAGE_NET_ACCEPTED_AXIS), &curves.accepted);
    double corner = fmin(accepted.x.high, accepted.y.high);
    canvas_line(&page.canvas, (Spot){chart_x(&accepted, 0), chart_y(&accepted, 0)},
                (Spot){chart_x(&accepted, corner), chart_y(&accepted, corner)}, ideal_pen);
    page.bottom += MARK_HEIGHT + PANEL_HEIGHT;

    const char *summary =
        phrase(report, MESSAGE_NET_HIGHEST, rounded(report, highest(&curves.accepted)));
    page_note(&page, summary);
    if (isfinite(curves.saturated_at))
        page_note(&page, phrase(report, MESSAGE_NET_NO_LATENCY));
    if (isfinite(curves.stuck_at))
        page_note(&page, phrase(report, MESSAGE_NET_STUCK_POINTS,
                                formatted(report, "%g", curves.stuck_at)));
    page_finish(&page, summary);
    array_free(&curves.latency);
    array_free(&curves.accepted);
}
