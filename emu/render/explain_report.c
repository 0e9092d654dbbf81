#include "emu/render/explain_report.h"

#include "emu/render/assumptions.h"
#include "emu/render/run_report.h"

void board_heading(const Board *board, const char *heading) {
    report_line(board->report, formatted(board->report, "\n%s", heading));
}

void board_line(const Board *board, const char *line) {
    report_line(board->report, formatted(board->report, "  %s", line));
}

const char *board_instruction(const Board *board, size_t instruction) {
    Report *report = board->report;
    return phrase(report, MESSAGE_AT_LINE, statement_text(report, board->image, instruction),
                  statement_line(report, board->image, instruction));
}

void explanation_as_text(const Board *board) {
    Report *report = board->report;
    const Explanation *explanation = board->explanation;
    const TimingSummary *timing = &explanation->timing;
    report_title(report, board->subject);
    say(report, explanation->length ? MESSAGE_TOTAL_AT_LENGTH : MESSAGE_TOTAL,
        whole(report, timing->cycles), whole(report, explanation->length));
    if (timing->result_span)
        say(report, MESSAGE_RESULT_SPAN, whole(report, timing->result_span));
    if (explanation->scalars_folded)
        say(report, MESSAGE_SCALARS_FOLDED);
    if (explanation->node_count > 1)
        say(report, MESSAGE_NODES, whole(report, explanation->node_count));
    if (board->settings->units_arith)
        say(report, MESSAGE_PIPELINE_COUNTS, whole(report, (int64_t)timing->dependence_stalls),
            whole(report, (int64_t)timing->function_switches));
    if (explanation->key.answer != NO_ANSWER)
        key_as_text(board);
    if (timing->cycles) {
        convoys_as_text(board);
        sums_as_text(board);
        pipelining_as_text(board);
        machines_as_text(board);
    }
    assumptions_as_text(report, board->image, AT_ONE_LENGTH);
}

json_t *explanation_as_json(const Board *board) {
    const Explanation *explanation = board->explanation;
    json_t *json = result_object();
    put_text(json, "status", status_name(explanation->status));
    put_integer(json, "cycles", explanation->timing.cycles);
    put_integer(json, "result_span", explanation->timing.result_span);
    put(json, "n", explanation->length ? json_integer(explanation->length) : json_null());
    put_pipeline_counts(json, board->settings, &explanation->timing);
    convoys_as_json(board, json);
    sums_as_json(board, json);
    pipelining_as_json(board, json);
    machines_as_json(board, json);
    key_as_json(board, json);
    put_assumptions(json, board->image, AT_ONE_LENGTH);
    return json;
}
