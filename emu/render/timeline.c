// The convoy table, each instruction's cycles, and a chart of them.
#include "emu/render/run_report.h"
#include "emu/render/table.h"

enum { CHART_WIDTH = 60 };

static void add_convoy_table(Report *report, const Image *image, const Trace *trace) {
    Table table = {report, "rlrrr"};
    table_phrases(&table, MESSAGE_CONVOY, MESSAGE_TIMELINE_LINES, MESSAGE_START,
                  MESSAGE_FIRST_RESULT, MESSAGE_LAST_RESULT);
    for (size_t first = 0; first < trace->events.count;) {
        Convoy convoy = trace_convoy(trace, first);
        const Event *members = &trace->events.items[first];
        Buffer lines = {0};
        for (size_t i = 0; i < convoy.count; i++)
            buffer_printf(&lines, "%s%s", i ? ", " : "",
                          statement_line(report, image, members[i].instruction));
        table_row(&table, whole(report, (int64_t)members->schedule.convoy), buffer_text(&lines),
                  whole(report, convoy.start), whole(report, convoy.first_result),
                  whole(report, convoy.last_result));
        buffer_free(&lines);
        first += convoy.count;
    }
    table_finish(&table);
}

const char *wait_text(Report *report, const Image *image, const Schedule *schedule) {
    if (schedule->wait == WAIT_ISSUE)
        return "";
    const char *what = schedule->wait_register != REGISTER_SINK
                           ? image_register_name(image, schedule->wait_register)
                       : schedule->wait == WAIT_UNIT ? unit_label(report, schedule->unit)
                                                     : NULL;
    // The keys are English words, and shorter than the phrases.
    const char *why = report->language == LANGUAGE_ENGLISH ? wait_key(schedule->wait)
                                                           : wait_phrase(report, schedule->wait);
    return what ? formatted(report, "%s (%s)", why, what) : why;
}

static void add_instruction_table(Report *report, const Image *image, const Trace *trace) {
    Table table = {report, "rlrrrrrl"};
    table_phrases(&table, MESSAGE_LINE, MESSAGE_INSTRUCTION, MESSAGE_DIAGRAM_LENGTH, MESSAGE_START,
                  MESSAGE_TIMELINE_FIRST, MESSAGE_TIMELINE_LAST, MESSAGE_TIMELINE_DONE,
                  MESSAGE_TIMELINE_WAIT);
    array_each (event, &trace->events) {
        const Schedule *schedule = &event->schedule;
        table_row(&table, statement_line(report, image, event->instruction),
                  statement_text(report, image, event->instruction), whole(report, event->length),
                  whole(report, schedule->start), whole(report, schedule->first_result),
                  whole(report, schedule->last_result), whole(report, schedule->done),
                  wait_text(report, image, schedule));
    }
    table_finish(&table);
}

static void add_chart(Report *report, const Image *image, const Trace *trace) {
    int64_t end = 0;
    array_each (event, &trace->events)
        end = event->schedule.last_result > end ? event->schedule.last_result : end;
    int64_t scale = end / CHART_WIDTH + 1;
    Table table = {report, "ll"};
    Buffer axis = {0};
    for (int64_t column = 0; column * scale <= end; column += 10) {
        buffer_repeat(&axis, ' ', (size_t)column > axis.length ? (size_t)column - axis.length : 0);
        if ((size_t)column == axis.length)
            buffer_printf(&axis, "|%s", whole(report, column * scale));
    }
    table_row(&table, phrase(report, MESSAGE_TIMELINE_CYCLE), buffer_text(&axis));
    buffer_free(&axis);
    array_each (event, &trace->events) {
        const Schedule *schedule = &event->schedule;
        char bar[CHART_WIDTH + 1] = "";
        for (int64_t column = 0; column <= schedule->last_result / scale; column++)
            bar[column] = (char)(column < schedule->start / scale          ? ' '
                                 : column < schedule->first_result / scale ? '-'
                                                                           : '#');
        table_row(&table, statement_text(report, image, event->instruction), bar);
    }
    table_finish(&table);
    say(report, MESSAGE_TIMELINE_KEY,
        count_phrase(report, scale, MESSAGE_A_CYCLE, MESSAGE_N_CYCLES));
}

void timeline_as_text(Report *report, const Image *image, const Trace *trace) {
    if (!trace->events.count) {
        report_line(report, "");
        say(report, MESSAGE_TIMELINE_NONE);
        return;
    }
    say(report,
        trace->scope == TRACE_FIRST_STRIP ? MESSAGE_TIMELINE_OF_STRIP : MESSAGE_TIMELINE_OF_RUN);
    add_convoy_table(report, image, trace);
    report_line(report, "");
    add_instruction_table(report, image, trace);
    report_line(report, "");
    add_chart(report, image, trace);
    if (trace->truncated)
        say(report, MESSAGE_TIMELINE_CUT, whole(report, (int64_t)trace->events.count));
}

static void put_results(json_t *row, int64_t start, int64_t first_result, int64_t last_result) {
    put_integer(row, "start", start);
    put_integer(row, "first_result", first_result);
    put_integer(row, "last_result", last_result);
}

void timeline_as_json(Report *report, const Image *image, const Trace *trace, json_t *result) {
    json_t *timeline = put_array(result, "timeline");
    array_each (event, &trace->events) {
        const Schedule *schedule = &event->schedule;
        json_t *row = push_object(timeline);
        put_source_line(row, image, event->instruction);
        put_text(row, "text", statement_text(report, image, event->instruction));
        put_integer(row, "length", event->length);
        put_results(row, schedule->start, schedule->first_result, schedule->last_result);
        put_integer(row, "done", schedule->done);
        put_text(row, "unit", unit_name(schedule->unit));
        put_text(row, "wait", wait_key(schedule->wait));
        put_integer(row, "strip", (int64_t)schedule->strip);
        put_integer(row, "convoy", (int64_t)schedule->convoy);
    }
    json_t *convoys = put_array(result, "convoys");
    for (size_t first = 0; first < trace->events.count;) {
        Convoy convoy = trace_convoy(trace, first);
        json_t *row = push_object(convoys);
        json_t *lines = put_array(row, "lines");
        for (; first < convoy.first + convoy.count; first++)
            json_array_append_new(
                lines,
                json_integer(image->lines.items[trace->events.items[first].instruction].line));
        put_results(row, convoy.start, convoy.first_result, convoy.last_result);
    }
    put(result, "timeline_truncated", json_boolean(trace->truncated));
}
