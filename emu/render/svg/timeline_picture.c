// The space-time diagram. Within a row, down is depth in the pipeline: elements enter along the top
// edge of a parallelogram and leave along the bottom. Cycle c spans from c to c + 1 on the axis.
#include "emu/analysis/convoys.h"
#include "emu/render/run_report.h"
#include "emu/render/svg/chart.h"
#include "emu/render/svg/svg.h"

#include <inttypes.h>
#include <math.h>

enum {
    MOST_ROWS = 24,
    MOST_TALL_ROWS = 12,
    PLOT_WIDTH = 720,
    WIDEST_CELL = 260,
    COLUMN_GAP = 16,
    HEADER_HEIGHT = 26,
    ARROW_ROOM = 20, // above each shape
    FOOT_ROOM = 6,   // below it
    LEAST_GROUP_WIDTH = 4,
};

typedef enum {
    COLUMN_STRIP,
    COLUMN_CONVOY,
    COLUMN_LINE,
    COLUMN_TEXT,
    COLUMN_UNIT,
    COLUMN_LENGTH,
    COLUMN_COUNT
} Column;

static const struct {
    Message heading;
    Font font;
} columns[COLUMN_COUNT] = {
    {MESSAGE_DIAGRAM_STRIP, {15, .bold = true}},
    {MESSAGE_CONVOY, {15, .bold = true}},
    {MESSAGE_LINE, {14, .colour = COLOUR_GREY}},
    {MESSAGE_INSTRUCTION, {15, .monospace = true}},
    {MESSAGE_DIAGRAM_UNIT, {14}},
    {MESSAGE_DIAGRAM_LENGTH, {14}},
};

static const Font heading_font = {14, .colour = COLOUR_GREY};
static const Font cycle_font = {13};
static const Pen chain_pen = {COLOUR_BLACK, 1.8};
static const Pen results_pen = {COLOUR_BLUE, 4};

typedef struct {
    Report *report;
    const Subject *subject;
    const Image *image;
    const Trace *trace;
    size_t rows;
    double row_height;
    double column_x[COLUMN_COUNT + 1];
    Page page;
    Chart chart;
} Diagram;

// The sides of one instruction's shape, in pixels.
typedef struct {
    double top, bottom;
    double first_in, last_in, first_out, last_out;
} Passage;

static const Schedule *schedule_at(const Diagram *diagram, size_t row) {
    return &diagram->trace->events.items[row].schedule;
}

static bool opens_strip(const Diagram *diagram, size_t row) {
    return !row || schedule_at(diagram, row)->strip != schedule_at(diagram, row - 1)->strip;
}

static bool opens_convoy(const Diagram *diagram, size_t row) {
    return !row || schedule_at(diagram, row)->convoy != schedule_at(diagram, row - 1)->convoy;
}

// A long trace is cut between strips, or failing that between convoys.
static size_t rows_that_fit(const Diagram *diagram) {
    if (diagram->trace->events.count <= MOST_ROWS)
        return diagram->trace->events.count;
    for (size_t rows = MOST_ROWS; rows > MOST_ROWS / 2; rows--)
        if (opens_strip(diagram, rows))
            return rows;
    for (size_t rows = MOST_ROWS; rows > MOST_ROWS / 2; rows--)
        if (opens_convoy(diagram, rows))
            return rows;
    return MOST_ROWS;
}

// Pipelines are numbered only where a unit uses several.
static const char *unit_text(const Diagram *diagram, const Schedule *schedule) {
    const char *name = unit_label(diagram->report, schedule->unit);
    for (size_t row = 0; row < diagram->rows; row++)
        if (schedule_at(diagram, row)->unit == schedule->unit &&
            schedule_at(diagram, row)->pipeline)
            return formatted(diagram->report, "%s %d", name, schedule->pipeline + 1);
    return name;
}

static const char *cell_text(const Diagram *diagram, size_t row, Column column) {
    Report *report = diagram->report;
    const Event *event = &diagram->trace->events.items[row];
    switch (column) {
    case COLUMN_STRIP:
        return opens_strip(diagram, row) ? whole(report, (int64_t)event->schedule.strip) : "";
    case COLUMN_CONVOY:
        return opens_convoy(diagram, row) ? whole(report, (int64_t)event->schedule.convoy) : "";
    case COLUMN_LINE: return statement_line(report, diagram->image, event->instruction);
    case COLUMN_TEXT: return statement_text(report, diagram->image, event->instruction);
    case COLUMN_UNIT: return unit_text(diagram, &event->schedule);
    default: return whole(report, event->length);
    }
}

static void place_columns(Diagram *diagram) {
    diagram->column_x[0] = PAGE_MARGIN + COLUMN_GAP / 2.0;
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        double width =
            canvas_text_width(heading_font, phrase(diagram->report, columns[column].heading));
        for (size_t row = 0; row < diagram->rows; row++)
            width = fmax(width,
                         canvas_text_width(columns[column].font, cell_text(diagram, row, column)));
        diagram->column_x[column + 1] =
            diagram->column_x[column] + fmin(width, WIDEST_CELL) + COLUMN_GAP;
    }
}

static const char *results_text(Report *report, const Schedule *schedule) {
    return formatted(report, "%" PRId64 "–%" PRId64, schedule->first_result, schedule->last_result);
}

static Scale time_scale(const Diagram *diagram) {
    double first = INFINITY;
    double end = 0;
    for (size_t row = 0; row < diagram->rows; row++) {
        first = fmin(first, (double)schedule_at(diagram, row)->start);
        end = fmax(end, (double)schedule_at(diagram, row)->last_result + 1);
    }
    // A long scalar prelude is left off.
    if (first < end / 3)
        first = 0;
    double step = fmax(1, round_step(end - first, 10));
    return stepped_scale(diagram->report, phrase(diagram->report, MESSAGE_DIAGRAM_TIME),
                         floor(first / step) * step, end, step);
}

static void lay_out(Diagram *diagram) {
    Report *report = diagram->report;
    place_columns(diagram);
    double before = 0;
    double after = 0;
    for (size_t row = 0; row < diagram->rows; row++) {
        const Schedule *schedule = schedule_at(diagram, row);
        before = fmax(before, canvas_text_width(cycle_font, whole(report, schedule->start)));
        after = fmax(after, canvas_text_width(cycle_font, results_text(report, schedule)));
    }
    double left = diagram->column_x[COLUMN_COUNT] + COLUMN_GAP + before;
    diagram->page =
        page_begin(report, diagram->subject, left + PLOT_WIDTH + after + COLUMN_GAP + PAGE_MARGIN,
                   machine_facts(report, diagram->subject));
    diagram->row_height = diagram->rows <= MOST_TALL_ROWS ? 60 : 42;
    diagram->chart = (Chart){&diagram->page.canvas, time_scale(diagram),
                             .plot = {left, diagram->page.bottom + HEADER_HEIGHT, PLOT_WIDTH,
                                      diagram->row_height * (double)diagram->rows}};
}

static double row_top(const Diagram *diagram, size_t row) {
    return diagram->chart.plot.y + diagram->row_height * (double)row;
}

static Passage passage_of(const Diagram *diagram, size_t row) {
    const Schedule *schedule = schedule_at(diagram, row);
    const Chart *chart = &diagram->chart;
    return (Passage){row_top(diagram, row) + ARROW_ROOM,
                     row_top(diagram, row + 1) - FOOT_ROOM,
                     chart_x(chart, (double)schedule->start),
                     chart_x(chart, (double)schedule->last_issue + 1),
                     chart_x(chart, (double)schedule->first_result),
                     chart_x(chart, (double)schedule->last_result + 1)};
}

static void draw_bands(Diagram *diagram) {
    Canvas *canvas = &diagram->page.canvas;
    double width = diagram->page.width - 2 * PAGE_MARGIN;
    for (size_t row = 0; row < diagram->rows;) {
        Convoy convoy = trace_convoy(diagram->trace, row);
        size_t end = row + convoy.count < diagram->rows ? row + convoy.count : diagram->rows;
        uint64_t number = schedule_at(diagram, row)->convoy;
        double top = row_top(diagram, row);
        canvas_begin_group(canvas, "convoy",
                           phrase(diagram->report, MESSAGE_DIAGRAM_CONVOY,
                                  whole(diagram->report, (int64_t)number)));
        canvas_box(canvas, (Box){PAGE_MARGIN, top, width, row_top(diagram, end) - top},
                   number % 2 ? COLOUR_PALE_GREY : COLOUR_WHITE, (Pen){COLOUR_LIGHT_GREY, 0.8});
        canvas_end_group(canvas);
        if (opens_strip(diagram, row)) {
            canvas_begin_group(canvas, "strip", NULL);
            canvas_line(canvas, (Spot){PAGE_MARGIN, top}, (Spot){PAGE_MARGIN + width, top},
                        (Pen){COLOUR_GREY, 1.8});
            canvas_end_group(canvas);
        }
        row = end;
    }
}

static void draw_start_up(Canvas *canvas, Passage p) {
    Spot corners[] = {{p.first_in, p.top}, {p.first_out, p.bottom}, {p.first_in, p.bottom}};
    canvas_polygon(canvas, corners, COUNT_OF(corners), COLOUR_ORANGE, (Pen){0});
}

// `groups` is how many slices to show, one a cycle, if there is room for them.
static void draw_elements(Canvas *canvas, Passage p, int64_t groups) {
    Spot corners[] = {
        {p.first_in, p.top}, {p.last_in, p.top}, {p.last_out, p.bottom}, {p.first_out, p.bottom}};
    canvas_polygon(canvas, corners, COUNT_OF(corners), COLOUR_SKY, (Pen){COLOUR_BLUE, 1});
    double slice = (p.last_in - p.first_in) / (double)groups;
    for (int64_t i = 1; slice >= LEAST_GROUP_WIDTH && i < groups; i++)
        canvas_line(canvas, (Spot){p.first_in + slice * (double)i, p.top},
                    (Spot){p.first_out + slice * (double)i, p.bottom}, (Pen){COLOUR_BLUE, 0.5});
}

static void draw_results(Canvas *canvas, Passage p) {
    canvas_line(canvas, (Spot){p.first_out, p.bottom}, (Spot){p.last_out, p.bottom}, results_pen);
}

static void draw_row(Diagram *diagram, size_t row) {
    Report *report = diagram->report;
    Canvas *canvas = &diagram->page.canvas;
    const Schedule *schedule = schedule_at(diagram, row);
    Passage passage = passage_of(diagram, row);
    double middle = (passage.top + passage.bottom) / 2;
    canvas_begin_group(canvas, "instruction",
                       phrase(report, MESSAGE_DIAGRAM_CYCLES, cell_text(diagram, row, COLUMN_TEXT),
                              whole(report, schedule->start), whole(report, schedule->first_result),
                              whole(report, schedule->last_result), whole(report, schedule->done)));
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        const char *text = cell_text(diagram, row, column);
        if (*text)
            canvas_text_within(canvas, (Spot){diagram->column_x[column], middle},
                               columns[column].font, WIDEST_CELL, text);
    }
    draw_start_up(canvas, passage);
    // Busy banks space the groups unevenly, and the trace does not say how.
    int64_t groups = schedule->groups;
    draw_elements(canvas, passage, schedule->last_issue - schedule->start < groups ? groups : 1);
    draw_results(canvas, passage);
    canvas_text(canvas, (Spot){passage.first_in - 6, middle}, (Font){cycle_font.size, ALIGN_END},
                whole(report, schedule->start));
    canvas_text(canvas, (Spot){passage.last_out + 6, middle}, cycle_font,
                results_text(report, schedule));
    canvas_end_group(canvas);
}

static size_t draw_chains(Diagram *diagram) {
    Report *report = diagram->report;
    Canvas *canvas = &diagram->page.canvas;
    Trace drawn = *diagram->trace;
    drawn.events.count = diagram->rows;
    Links chains = {0};
    find_links(diagram->image, diagram->subject->settings, &drawn, &chains);
    size_t count = 0;
    array_each (link, &chains)
        if (link->outcome == LINK_CHAINED)
            chains.items[count++] = *link;
    const char *names = "";
    for (size_t i = 0; i < count; i++) {
        Link chain = chains.items[i];
        Passage from = passage_of(diagram, chain.producer);
        Passage to = passage_of(diagram, chain.consumer);
        const char *name = image_register_name(diagram->image, chain.id);
        canvas_begin_group(canvas, "chain",
                           phrase(report, MESSAGE_DIAGRAM_LINK, name,
                                  cell_text(diagram, chain.producer, COLUMN_LINE),
                                  cell_text(diagram, chain.consumer, COLUMN_LINE)));
        Spot tail = {from.first_out, from.bottom};
        canvas_circle(canvas, tail, 3, chain_pen.colour, (Pen){0});
        canvas_arrow(canvas, tail, (Spot){to.first_in, to.top}, chain_pen);
        // Arrows that meet share one label.
        names = formatted(report, "%s%s%s", names, *names ? ", " : "", name);
        if (i + 1 == count || chains.items[i + 1].consumer != chain.consumer) {
            canvas_text(canvas, (Spot){to.first_in + 8, to.top - 9}, (Font){12, .bold = true},
                        names);
            names = "";
        }
        canvas_end_group(canvas);
    }
    array_free(&chains);
    return count;
}

// Writes what the sample at `x` means, and returns where the next one goes.
static double caption(Canvas *canvas, double x, double y, const char *text) {
    Font font = {14};
    canvas_text(canvas, (Spot){x + 38, y}, font, text);
    return x + 42 + canvas_text_width(font, text);
}

static void draw_key(Page *page) {
    Report *report = page->report;
    Canvas *canvas = &page->canvas;
    double y = page->bottom + 14;
    double x = PAGE_MARGIN;
    draw_start_up(canvas, (Passage){y - 8, y + 8, .first_in = x + 12, .first_out = x + 30});
    x = caption(canvas, x, y, phrase(report, MESSAGE_DIAGRAM_START_UP));
    draw_elements(canvas, (Passage){y - 8, y + 8, x, x + 20, x + 10, x + 30}, 1);
    x = caption(canvas, x, y, phrase(report, MESSAGE_DIAGRAM_ELEMENTS));
    draw_results(canvas, (Passage){.bottom = y, .first_out = x, .last_out = x + 30});
    x = caption(canvas, x, y, phrase(report, MESSAGE_DIAGRAM_RESULTS));
    canvas_arrow(canvas, (Spot){x, y}, (Spot){x + 30, y}, chain_pen);
    x = caption(canvas, x, y, phrase(report, MESSAGE_DIAGRAM_CHAIN));
    caption(canvas, x - 24, y, phrase(report, MESSAGE_DIAGRAM_NUMBERS));
    page->bottom += 32;
}

static const char *extent_note(const Diagram *diagram) {
    const Trace *trace = diagram->trace;
    Report *report = diagram->report;
    const char *whole_of =
        phrase(report, trace->scope == TRACE_FIRST_STRIP ? MESSAGE_DIAGRAM_FIRST_STRIP
                                                         : MESSAGE_DIAGRAM_WHOLE_RUN);
    if (diagram->rows == trace->events.count && !trace->truncated)
        return phrase(report, MESSAGE_DIAGRAM_ALL, whole_of);
    return phrase(report, trace->truncated ? MESSAGE_DIAGRAM_SOME_OF_MORE : MESSAGE_DIAGRAM_SOME,
                  whole(report, (int64_t)diagram->rows),
                  whole(report, (int64_t)trace->events.count), whole_of);
}

void draw_timeline(Report *report, const Subject *subject, const Image *image, const Trace *trace) {
    if (!trace->events.count) {
        const char *note = phrase(report, MESSAGE_TIMELINE_NONE);
        Page page = page_begin(report, subject, PLOT_WIDTH, note);
        page_finish(&page, note);
        return;
    }
    Diagram diagram = {report, subject, image, trace};
    diagram.rows = rows_that_fit(&diagram);
    lay_out(&diagram);
    Page *page = &diagram.page;
    for (Column column = 0; column < COLUMN_COUNT; column++)
        canvas_text(&page->canvas, (Spot){diagram.column_x[column], page->bottom + 12},
                    heading_font, phrase(report, columns[column].heading));
    draw_bands(&diagram);
    page->bottom = row_top(&diagram, diagram.rows) + chart_x_axis(&diagram.chart);
    for (size_t row = 0; row < diagram.rows; row++)
        draw_row(&diagram, row);
    size_t chain_count = draw_chains(&diagram);
    draw_key(page);
    page_note(page, extent_note(&diagram));
    page_finish(page, phrase(report, MESSAGE_DIAGRAM_SUMMARY, whole(report, (int64_t)diagram.rows),
                             whole(report, (int64_t)chain_count)));
}
