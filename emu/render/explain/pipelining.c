#include "emu/render/explain_report.h"

#include "emu/render/table.h"

#include <math.h>

void pipelining_as_text(const Board *board) {
    const Pipelining *gain = &board->explanation->pipelining;
    if (!gain->results)
        return;
    Report *report = board->report;
    const char *cycles = whole(report, board->explanation->timing.cycles);
    const char *busy = whole(report, (int64_t)gain->unpipelined);
    board_heading(board, phrase(report, MESSAGE_PIPELINING));
    Table table = {report, "lrl"};
    table_row(&table, phrase(report, MESSAGE_THROUGHPUT), rounded(report, gain->throughput),
              phrase(report, MESSAGE_THROUGHPUT_WORKING, whole(report, (int64_t)gain->results),
                     cycles, rounded(report, gain->throughput * board->settings->clock_mhz)));
    table_row(&table, phrase(report, MESSAGE_QUANTITY_SPEEDUP), rounded(report, gain->speedup),
              phrase(report, MESSAGE_SPEEDUP_WORKING, busy, cycles));
    table_row(&table, phrase(report, MESSAGE_EFFICIENCY_OF_STAGES),
              rounded(report, gain->efficiency),
              phrase(report, MESSAGE_EFFICIENCY_WORKING, busy, whole(report, (int64_t)gain->stages),
                     cycles));
    table_finish(&table);
}

void pipelining_as_json(const Board *board, json_t *json) {
    const Pipelining *gain = &board->explanation->pipelining;
    put_real(json, "throughput", gain->results ? gain->throughput : NAN);
    put_real(json, "speedup", gain->results ? gain->speedup : NAN);
    put_real(json, "efficiency", gain->results ? gain->efficiency : NAN);
}
