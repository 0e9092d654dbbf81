#include "emu/render/systolic/space_report.h"

#include "emu/render/table.h"
#include "isa/element.h"
#include "isa/support/text.h"

static const char *number(Report *report, double value) {
    Buffer text = {0};
    text_add_double(&text, as_double(double_bits(value)));
    return report_keep(report, &text);
}

static bool is_operand(const ArrayEvent *event) {
    return event->kind == EVENT_FROM_WEST || event->kind == EVENT_FROM_NORTH;
}

// As in a12, or a1,10.
static const char *element_name(Report *report, const ArrayEvent *event) {
    bool is_a = is_operand(event) && !event->is_weight;
    int row = (int)event->place.at[event->is_weight ? INDEX_TAP : INDEX_PIXEL] + 1;
    int col = (int)event->place.at[is_a ? INDEX_TAP : INDEX_MAP] + 1;
    return formatted(report, "%c%d%s%d",
                     is_a               ? 'a'
                     : event->is_weight ? 'b'
                                        : 'c',
                     row, row > 9 || col > 9 ? "," : "", col);
}

static const char *event_text(Report *report, const ArrayEvent *event) {
    const char *value =
        formatted(report, "%s=%s", element_name(report, event), number(report, event->value));
    if (!event->multiplied)
        return value;
    return formatted(report, "%s*%s: %s", number(report, event->pixel),
                     number(report, event->weight), value);
}

// A cycle's lines: first what enters from the north, and then each row of the array.
typedef struct {
    const char *west[LARGEST_MATRIX + 1], *out[LARGEST_MATRIX + 1];
    const char *cells[LARGEST_MATRIX + 1][LARGEST_MATRIX];
} CycleLines;

static void place_event(Report *report, CycleLines *lines, const ArrayEvent *event) {
    const char *text = event_text(report, event);
    const char **out = &lines->out[event->row + 1];
    switch (event->kind) {
    case EVENT_FROM_WEST: lines->west[event->row + 1] = text; break;
    case EVENT_FROM_NORTH: lines->cells[0][event->col] = text; break;
    case EVENT_SUM: lines->cells[event->row + 1][event->col] = text; break;
    case EVENT_OUTPUT: *out = *out ? formatted(report, "%s, %s", *out, text) : text; break;
    }
}

static void add_cycle(Table *table, const Settings *settings, int64_t cycle,
                      const CycleLines *lines) {
    Report *report = table->report;
    for (int64_t line = 0; line <= settings->conv_rows; line++) {
        table_row(table, line ? "" : whole(report, cycle),
                  line ? whole(report, line) : phrase(report, MESSAGE_ARRAY_NORTH),
                  lines->west[line] ? lines->west[line] : "");
        for (int64_t col = 0; col < settings->conv_cols; col++)
            table_cell(table, lines->cells[line][col] ? lines->cells[line][col] : line ? "." : "");
        table_cell(table, lines->out[line] ? lines->out[line] : "");
    }
}

static void add_cycle_table(Report *report, const Settings *settings, const ProductTrace *trace) {
    Buffer alignment = {0};
    buffer_add(&alignment, "rr");
    buffer_repeat(&alignment, 'l', (size_t)settings->conv_cols + 2);
    Table table = {report, report_keep(report, &alignment)};
    table_phrases(&table, MESSAGE_TIMELINE_CYCLE, MESSAGE_ARRAY_ROW, MESSAGE_ARRAY_WEST);
    for (int64_t col = 1; col <= settings->conv_cols; col++)
        table_cell(&table, phrase(report, MESSAGE_ARRAY_COLUMN_N, whole(report, col)));
    table_cell(&table, phrase(report, MESSAGE_ARRAY_OUT));
    size_t next = 0;
    for (int64_t cycle = 1; cycle <= trace->cycles; cycle++) {
        CycleLines lines = {0};
        while (next < trace->events.count && trace->events.items[next].cycle == cycle)
            place_event(report, &lines, &trace->events.items[next++]);
        add_cycle(&table, settings, cycle, &lines);
    }
    table_finish(&table);
}

static void add_matrix(Report *report, char name, const Matrix *matrix) {
    buffer_printf(&report->text, "  %c = ", name);
    for (int64_t row = 0; row < matrix->rows; row++)
        for (int64_t col = 0; col < matrix->cols; col++)
            buffer_printf(&report->text, "%s%s",
                          col   ? ", "
                          : row ? "; "
                                : "",
                          number(report, matrix->at[row][col]));
    buffer_add_char(&report->text, '\n');
}

static int64_t products_in(const ProductTrace *trace) {
    return trace->a.rows * trace->a.cols * trace->b.cols;
}

static double utilization(const Settings *settings, const ProductTrace *trace) {
    return busy_share(products_in(trace), trace->cycles, conv_multipliers(settings));
}

void product_as_text(Report *report, const Settings *settings, const ProductTrace *trace) {
    say(report, MESSAGE_ARRAY_PRODUCT_TITLE, array_phrase(report, settings));
    add_matrix(report, 'A', &trace->a);
    add_matrix(report, 'B', &trace->b);
    report_line(report, "");
    add_cycle_table(report, settings, trace);
    report_line(report, "");
    add_matrix(report, 'C', &trace->c);
    say(report, MESSAGE_ARRAY_SUMMARY, counted(report, products_in(trace), PRODUCT),
        counted(report, conv_multipliers(settings), CELL),
        phrase(report, MESSAGE_ARRAY_COST, counted(report, trace->cycles, CYCLE),
               as_percent(report, utilization(settings, trace))));
    say(report, MESSAGE_ARRAY_PRODUCT_KEY);
}

static json_t *double_value(double value) {
    return element_value(TYPE_DOUBLE, double_bits(value));
}

static void put_matrix(json_t *json, const char *key, const Matrix *matrix) {
    json_t *rows = put_array(json, key);
    for (int64_t row = 0; row < matrix->rows; row++) {
        json_t *values = json_array();
        for (int64_t col = 0; col < matrix->cols; col++)
            json_array_append_new(values, double_value(matrix->at[row][col]));
        json_array_append_new(rows, values);
    }
}

static void put_event(Report *report, json_t *entry, const ArrayEvent *event) {
    put_integer(entry, "cycle", event->cycle);
    if (is_operand(event))
        put(entry, "edge", json_string(event->kind == EVENT_FROM_WEST ? "west" : "north"));
    put_integer(entry, "row", event->row + 1);
    put_integer(entry, "col", event->col + 1);
    put(entry, "name", json_string(element_name(report, event)));
    if (event->kind == EVENT_SUM) {
        put(entry, "a", event->multiplied ? double_value(event->pixel) : json_null());
        put(entry, "b", event->multiplied ? double_value(event->weight) : json_null());
    }
    put(entry, "value", double_value(event->value));
}

json_t *product_as_json(Report *report, const Settings *settings, const ProductTrace *trace) {
    json_t *json = result_object();
    put_integer(json, "rows", settings->conv_rows);
    put_integer(json, "cols", settings->conv_cols);
    put_integer(json, "cycles", trace->cycles);
    put(json, "utilization", number_value(utilization(settings, trace)));
    put_matrix(json, "a", &trace->a);
    put_matrix(json, "b", &trace->b);
    put_matrix(json, "c", &trace->c);
    json_t *inputs = put_array(json, "inputs");
    json_t *sums = put_array(json, "sums");
    json_t *outputs = put_array(json, "outputs");
    array_each (event, &trace->events) {
        json_t *list = is_operand(event) ? inputs : event->kind == EVENT_SUM ? sums : outputs;
        put_event(report, push_object(list), event);
    }
    return json;
}
