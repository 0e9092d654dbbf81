// Time runs to the right and the route downwards, a row for each link.
#include "emu/render/net/reports.h"
#include "emu/render/svg/chart.h"

#include <math.h>

enum {
    PAGE_WIDTH = 960,
    ROW_HEIGHT = 34,
    MOST_ROWS = 32,
    MOST_PACKETS = 64,
    MARK_HEIGHT = 28,
    GAP = 10,
    SWATCH = 16,
};

static const Font label_font = {15};
static const Pen bar_pen = {COLOUR_WHITE, 0.5};
static const Pen arrival_pen = {COLOUR_BLACK, 1.6, DASH_LONG};

typedef struct {
    Page page;
    const Transfer *sent;
    size_t rows;
    Chart chart;
} Diagram;

static const char *row_label(const Diagram *diagram, size_t row) {
    const Transfer *sent = diagram->sent;
    return flow_link_name(diagram->page.report, sent->topology, sent->route->items[row], " → ");
}

static void draw_span(Diagram *diagram, size_t row, int64_t from, int64_t to, Colour colour) {
    if (to <= from)
        return;
    double left = chart_x(&diagram->chart, (double)from);
    double width = fmax(1.5, chart_x(&diagram->chart, (double)to) - left);
    Box box = {left, diagram->chart.plot.y + (double)row * ROW_HEIGHT + 5, width, ROW_HEIGHT - 10};
    canvas_box(&diagram->page.canvas, box, colour, width > 3 ? bar_pen : (Pen){0});
}

// A flit that crosses in cycle t is drawn from t to t + 1.
static void draw_crossing(Diagram *diagram, size_t row, const Crossing *crossing, size_t packet) {
    Report *report = diagram->page.report;
    canvas_begin_group(&diagram->page.canvas, "crossing",
                       phrase(report, MESSAGE_NET_CROSSING, whole(report, (int64_t)(packet + 1)),
                              row_label(diagram, row), whole(report, crossing->header),
                              whole(report, crossing->tail)));
    draw_span(diagram, row, crossing->header + 1, crossing->body, COLOUR_PALE_GREY);
    draw_span(diagram, row, crossing->body, crossing->tail + 1,
              packet % 2 ? COLOUR_SKY : COLOUR_BLUE);
    draw_span(diagram, row, crossing->header, crossing->header + 1, COLOUR_VERMILION);
    canvas_end_group(&diagram->page.canvas);
}

// Returns how many packets it drew.
static size_t draw_row(Diagram *diagram, size_t row) {
    const Transfer *sent = diagram->sent;
    Box plot = diagram->chart.plot;
    canvas_text(&diagram->page.canvas,
                (Spot){plot.x - GAP, plot.y + ((double)row + 0.5) * ROW_HEIGHT},
                (Font){label_font.size, ALIGN_END}, row_label(diagram, row));
    size_t packets = 0;
    array_each (crossing, &sent->crossings)
        if (crossing->link == sent->route->items[row] && packets < MOST_PACKETS)
            draw_crossing(diagram, row, crossing, packets++);
    return packets;
}

static void draw_legend(Page *page, bool is_circuit) {
    const struct {
        Colour colour;
        Message label;
    } keys[] = {{COLOUR_GREY, MESSAGE_NET_SETUP_KEY},
                {COLOUR_VERMILION, is_circuit ? MESSAGE_NET_PROBE : MESSAGE_NET_HEADER},
                {COLOUR_BLUE, MESSAGE_NET_PAYLOAD},
                {COLOUR_PALE_GREY, MESSAGE_NET_RESERVED}};
    double x = PAGE_MARGIN;
    for (size_t i = 0; i < COUNT_OF(keys) - !is_circuit; i++) {
        const char *label = phrase(page->report, keys[i].label);
        canvas_box(&page->canvas, (Box){x, page->bottom, SWATCH, SWATCH}, keys[i].colour, (Pen){0});
        canvas_text(&page->canvas, (Spot){x + SWATCH + 6, page->bottom + SWATCH / 2.0}, label_font,
                    label);
        x += SWATCH + canvas_text_width(label_font, label) + 3 * GAP;
    }
    page->bottom += SWATCH + GAP;
}

static void lay_out(Diagram *diagram, const char *arrival_label) {
    Page *page = &diagram->page;
    double labels_width = 0;
    for (size_t row = 0; row < diagram->rows; row++)
        labels_width = fmax(labels_width, canvas_text_width(label_font, row_label(diagram, row)));
    double left = PAGE_MARGIN + labels_width + GAP;
    double arrived = (double)diagram->sent->arrival.arrived;
    diagram->chart =
        (Chart){&page->canvas,
                round_scale(page->report, phrase(page->report, MESSAGE_CYCLES), 0, arrived, 1),
                .plot = {left, page->bottom + MARK_HEIGHT,
                         PAGE_WIDTH - left - chart_label_width(arrival_label) - GAP,
                         fmax(1, (double)diagram->rows) * ROW_HEIGHT}};
    page->bottom += MARK_HEIGHT + diagram->chart.plot.height + chart_x_axis(&diagram->chart);
}

void draw_send(Report *report, const Transfer *sent) {
    const Arrival *arrival = &sent->arrival;
    size_t links = sent->route->count;
    Subject subject = {
        phrase(report, MESSAGE_NET_ON, send_heading(report, sent), sent->topology->name)};
    Diagram diagram = {page_begin(report, &subject, PAGE_WIDTH, flow_facts(report, sent->settings)),
                       sent, links < MOST_ROWS ? links : MOST_ROWS};
    const char *arrival_label =
        phrase(report, MESSAGE_NET_ARRIVES, whole(report, arrival->arrived));
    lay_out(&diagram, arrival_label);

    draw_span(&diagram, 0, 0, sent->settings->net_ts, COLOUR_GREY);
    bool shows_all_packets = true;
    for (size_t row = 0; row < diagram.rows; row++)
        if ((int64_t)draw_row(&diagram, row) <
            message_packets(sent->settings, arrival->message.words))
            shows_all_packets = false;
    if (diagram.rows == links)
        draw_span(&diagram, links ? links - 1 : 0, arrival->arrived - sent->settings->net_tr,
                  arrival->arrived, COLOUR_GREY);
    chart_mark(&diagram.chart, (double)arrival->arrived, 1, arrival_pen, arrival_label);

    draw_legend(&diagram.page, sent->settings->net_switching == SWITCHING_CIRCUIT &&
                                   !topology_has_buses(sent->topology));
    const char *formula = phrase(report, MESSAGE_NET_FORMULA_IS, send_formula(report, sent));
    page_note(&diagram.page, formula);
    const char *discrepancy = send_discrepancy(report, sent);
    if (discrepancy)
        page_note(&diagram.page, discrepancy);
    if (diagram.rows < links)
        page_note(&diagram.page,
                  phrase(report, MESSAGE_NET_FIRST_LINKS, whole(report, (int64_t)diagram.rows),
                         whole(report, (int64_t)links)));
    if (!shows_all_packets && message_packets(sent->settings, arrival->message.words) > 1)
        page_note(&diagram.page, phrase(report, MESSAGE_NET_FIRST_PACKETS));
    page_finish(&diagram.page, formula);
}
