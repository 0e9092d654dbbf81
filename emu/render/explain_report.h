// The result of `chime explain`, for people and as JSON, a file for each section.
#pragma once

#include "emu/analysis/explain.h"
#include "emu/render/json.h"
#include "emu/render/report.h"

typedef struct {
    Report *report;
    const Subject *subject;
    const char *given_machine; // as -m named it
    const Explanation *explanation;
    const Image *image;
    const Settings *settings;
} Board;

void explanation_as_text(const Board *board);
json_t *explanation_as_json(const Board *board);

// explain_report.c
void board_heading(const Board *board, const char *heading);
void board_line(const Board *board, const char *line);
#define board_say(board, ...) board_line(board, phrase((board)->report, __VA_ARGS__))
// "LV V1,Rx (line 3)"
const char *board_instruction(const Board *board, size_t instruction);

// explain/convoys.c
void convoys_as_text(const Board *board);
void convoys_as_json(const Board *board, json_t *json);
const char *why_it_ended(const Board *board, Convoy convoy);
const char *link_outcome(const Board *board, const Link *link);
// explain/sums.c: the critical path and the formula
// With `symbolic`, a whole vector of one lane is N.
const char *sum_text(const Board *board, bool symbolic);
void sums_as_text(const Board *board);
void sums_as_json(const Board *board, json_t *json);
// explain/pipelining.c: throughput, speed-up and efficiency
void pipelining_as_text(const Board *board);
void pipelining_as_json(const Board *board, json_t *json);
// explain/machines.c: the three models, advice, and the settings that matter
void machines_as_text(const Board *board);
void machines_as_json(const Board *board, json_t *json);
const char *change_value(Report *report, Change change);
json_t *change_as_json(Change change);
// explain/key.c
void key_as_text(const Board *board);
void key_as_json(const Board *board, json_t *json);
