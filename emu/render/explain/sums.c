#include "emu/render/explain_report.h"
#include "emu/render/run_report.h"
#include "emu/render/table.h"

#include <inttypes.h>

// A long path shows its most repeated round, and about this many terms from its start and its end.
enum { TERMS_AT_START = 40, TERMS_AT_END = 20, TERMS_OF_A_ROUND = 60 };

// A round as it is shown: `count` of its terms, and `rest` cycles for the others. With no terms it
// stands for the rounds that are left out.
typedef struct {
    size_t first, count, times;
    int64_t rest;
} Stretch;

typedef ARRAY(Stretch) Stretches;

static Stretch stretch_of(const CriticalPath *path, const Round *round) {
    Stretch stretch = {round->first,
                       round->count < TERMS_OF_A_ROUND ? round->count : TERMS_OF_A_ROUND,
                       round->times, round->cycles};
    for (size_t i = 0; i < stretch.count; i++)
        stretch.rest -= path->terms.items[round->first + i].cycles;
    return stretch;
}

static Stretches choose_stretches(const CriticalPath *path) {
    Stretches shown = {0};
    size_t total = 0;
    const Round *commonest = path->rounds.items;
    array_each (round, &path->rounds) {
        total += round->count;
        commonest = round->times > commonest->times ? round : commonest;
    }
    size_t before = 0;
    array_each (round, &path->rounds) {
        bool visible = !before || round == commonest || total <= TERMS_AT_START + TERMS_AT_END ||
                       before + round->count <= TERMS_AT_START || total - before <= TERMS_AT_END;
        before += round->count;
        if (visible || !shown.count || array_last(&shown)->count)
            array_push(&shown, visible ? stretch_of(path, round) : (Stretch){.times = 1});
        if (!visible)
            array_last(&shown)->rest += round->cycles * (int64_t)round->times;
    }
    return shown;
}

static const char *term_text(const Board *board, const Term *term, bool symbolic) {
    Report *report = board->report;
    int64_t transfer = board->settings->transfer;
    int64_t cycles = llabs(term->cycles);
    bool is_n = symbolic && board->settings->lanes == 1 &&
                term->length == board->explanation->length &&
                cycles + (term->kind == TERM_LATER_GROUPS) == term->length;
    if (term->kind == TERM_GROUPS && is_n)
        return "N";
    if (term->kind == TERM_LATER_GROUPS && symbolic)
        return is_n ? "N − 1" : formatted(report, "%" PRId64 " − 1", cycles + 1);
    if (term->kind != TERM_LATENCY || !transfer || !symbolic)
        return whole(report, cycles);
    // Two cycles of transfer are one to reach the unit and one to return.
    if (transfer == 2)
        return formatted(report, "(1+%" PRId64 "+1)", cycles - transfer);
    return formatted(report, "(%" PRId64 "+%" PRId64 ")", cycles - transfer, transfer);
}

const char *sum_text(const Board *board, bool symbolic) {
    const CriticalPath *path = &board->explanation->path;
    Stretches shown = choose_stretches(path);
    Buffer sum = {0};
    array_each (round, &shown) {
        bool bracketed = round->times > 1 || (shown.count > 1 && round->count > 1);
        buffer_add(&sum, sum.length ? " + " : "");
        if (round->times > 1)
            buffer_printf(&sum, "%zu × ", round->times);
        buffer_add(&sum, bracketed ? "[" : "");
        for (size_t i = 0; i < round->count; i++) {
            const Term *term = &path->terms.items[round->first + i];
            buffer_printf(&sum, "%s%s",
                          term->cycles < 0 ? (i ? " − " : "−")
                          : i              ? " + "
                                           : "",
                          term_text(board, term, symbolic));
        }
        if (round->rest || !round->count)
            buffer_printf(&sum, "%s%" PRId64, round->count ? " + " : "", round->rest);
        buffer_add(&sum, bracketed ? "]" : "");
    }
    array_free(&shown);
    return sum.length ? report_keep(board->report, &sum) : "0";
}

static const char *term_instruction(const Board *board, const Term *term) {
    const char *text = statement_text(board->report, board->image, term->instruction);
    return board->explanation->node_count > 1
               ? phrase(board->report, MESSAGE_ON_NODE, text, whole(board->report, term->node))
               : text;
}

static void add_path(const Board *board) {
    Report *report = board->report;
    const CriticalPath *path = &board->explanation->path;
    Stretches shown = choose_stretches(path);
    Table table = {report, "lrrll"};
    table_row(&table, "", phrase(report, MESSAGE_CYCLES), phrase(report, MESSAGE_LINE),
              phrase(report, MESSAGE_INSTRUCTION), phrase(report, MESSAGE_SPENT_ON));
    array_each (round, &shown) {
        const char *lead =
            round->times > 1 ? phrase(report, MESSAGE_ROUNDS, whole(report, (int64_t)round->times))
            : round > shown.items ? phrase(report, MESSAGE_ONCE)
                                  : "";
        for (size_t i = 0; i < round->count; i++) {
            const Term *term = &path->terms.items[round->first + i];
            table_row(&table, i ? "" : lead, whole(report, term->cycles),
                      statement_line(report, board->image, term->instruction),
                      term_instruction(board, term),
                      phrase(report, (Message)(MESSAGE_TERM_LATENCY + term->kind)));
        }
        if (round->rest || !round->count)
            table_row(&table, round->count ? "" : lead, whole(report, round->rest), "", "",
                      phrase(report, round->count ? MESSAGE_OTHER_TERMS : MESSAGE_OTHER_ROUNDS));
    }
    table_finish(&table);
    array_free(&shown);
    const char *symbolic = sum_text(board, true);
    const char *numeric = sum_text(board, false);
    const char *total = whole(report, board->explanation->timing.cycles);
    bool differs = strcmp(symbolic, numeric) != 0;
    if (differs)
        board_line(board, formatted(report, "T = %s", symbolic));
    board_line(board, strcmp(numeric, total) == 0
                          ? formatted(report, "%s = %s", differs ? " " : "T", total)
                          : formatted(report, "%s = %s = %s", differs ? " " : "T", numeric, total));
}

static void add_summand(Buffer *text, int64_t factor, const char *variable) {
    if (!factor)
        return;
    buffer_add(text, factor < 0 ? (text->length ? " − " : "−") : text->length ? " + " : "");
    if (llabs(factor) != 1 || !*variable)
        buffer_printf(text, "%lld", llabs(factor));
    buffer_add(text, variable);
}

static const char *formula_text(const Board *board, const Formula *formula) {
    Report *report = board->report;
    int64_t tloop = board->settings->overlap == OVERLAP_FREE ? 0 : board->settings->tloop;
    Buffer text = {0};
    if (tloop && formula->per_strip >= tloop)
        buffer_printf(&text, "⌈n/%" PRId64 "⌉·(%" PRId64 " + %" PRId64 ")", formula->mvl,
                      formula->per_strip - tloop, tloop);
    else
        add_summand(&text, formula->per_strip, formatted(report, "⌈n/%" PRId64 "⌉", formula->mvl));
    add_summand(&text, formula->per_group, formatted(report, "⌈n/%" PRId64 "⌉", formula->lanes));
    add_summand(&text, formula->per_element, "n");
    add_summand(&text, formula->constant, "");
    return text.length ? report_keep(report, &text) : "0";
}

static const char *range_text(Report *report, const Formula *formula) {
    const char *range = phrase(report, MESSAGE_FORMULA_RANGE, whole(report, formula->lowest),
                               whole(report, formula->highest));
    if (formula->shortest > 1 && formula->highest > formula->mvl)
        range = phrase(report,
                       formula->shortest == formula->mvl ? MESSAGE_FORMULA_WHOLE_STRIPS
                                                         : MESSAGE_FORMULA_REMAINDER,
                       range, whole(report, formula->mvl), whole(report, formula->shortest));
    return phrase(report, MESSAGE_FORMULA_CHECKED, range, whole(report, (int64_t)formula->checks));
}

// The one that covers this run if any does, or NULL if there is none at all.
static const Formula *main_formula(const Explanation *explanation) {
    const Formulas *formulas = &explanation->formulas;
    if (formulas->general.exists && !formula_covers(&formulas->one_strip, explanation->length))
        return &formulas->general;
    return formulas->one_strip.exists ? &formulas->one_strip : NULL;
}

static const char *why_no_formula(const Board *board) {
    return phrase(board->report,
                  board->explanation->varies_length ? MESSAGE_NO_FORMULA : MESSAGE_FIXED_LENGTH);
}

static void add_formulas(const Board *board) {
    Report *report = board->report;
    const Explanation *explanation = board->explanation;
    const Formula *both[] = {&explanation->formulas.one_strip, &explanation->formulas.general};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        if (!both[i]->exists)
            continue;
        board_line(board, formatted(report, "T(n) = %s", formula_text(board, both[i])));
        board_line(board, formatted(report, "  %s", range_text(report, both[i])));
    }
    const Formula *formula = main_formula(explanation);
    if (!formula)
        board_line(board, why_no_formula(board));
    else if (!explanation->formulas.general.exists)
        board_say(board, MESSAGE_NO_LONGER_FORMULA);
    if (formula && explanation->length && !formula_covers(formula, explanation->length))
        board_say(board, MESSAGE_FORMULA_ELSEWHERE, whole(report, explanation->length));
}

void sums_as_text(const Board *board) {
    Report *report = board->report;
    board_heading(board, phrase(report, MESSAGE_CRITICAL_PATH));
    if (board->explanation->has_path)
        add_path(board);
    else
        board_say(board, MESSAGE_PATH_TOO_LONG, whole(report, LIMIT_TRACE_EVENTS));
    board_heading(board, phrase(report, MESSAGE_FORMULA));
    add_formulas(board);
}

static json_t *path_as_json(const Board *board) {
    static const char *const kinds[] = {
#define X(name, key) key,
        TERM_KINDS(X)
#undef X
    };
    const CriticalPath *path = &board->explanation->path;
    json_t *rows = json_array();
    array_each (round, &path->rounds)
        for (size_t i = 0; i < round->count; i++) {
            const Term *term = &path->terms.items[round->first + i];
            json_t *row = push_object(rows);
            put_integer(row, "cycles", term->cycles * (int64_t)round->times);
            put_integer(row, "times", (int64_t)round->times);
            put_text(row, "kind", kinds[term->kind]);
            if (board->explanation->node_count > 1)
                put_integer(row, "node", term->node);
            put_source_line(row, board->image, term->instruction);
        }
    return rows;
}

static void put_formula(const Board *board, const Formula *formula, json_t *list) {
    if (!formula->exists)
        return;
    json_t *row = push_object(list);
    put_text(row, "text", formula_text(board, formula));
    put_integer(row, "per_strip", formula->per_strip);
    put_integer(row, "per_group", formula->per_group);
    put_integer(row, "per_element", formula->per_element);
    put_integer(row, "constant", formula->constant);
    put_integer(row, "lowest_n", formula->lowest);
    put_integer(row, "highest_n", formula->highest);
    put_integer(row, "shortest_strip", formula->shortest);
    put_integer(row, "checks", (int64_t)formula->checks);
}

void sums_as_json(const Board *board, json_t *json) {
    const Explanation *explanation = board->explanation;
    put(json, "critical_path", explanation->has_path ? path_as_json(board) : json_null());
    put_text(json, "critical_sum", explanation->has_path ? sum_text(board, true) : NULL);
    const Formula *formula = main_formula(explanation);
    put_text(json, "formula", formula ? formula_text(board, formula) : NULL);
    put_text(json, "formula_range",
             formula ? range_text(board->report, formula) : why_no_formula(board));
    json_t *formulas = put_array(json, "formulas");
    put_formula(board, &explanation->formulas.general, formulas);
    put_formula(board, &explanation->formulas.one_strip, formulas);
}
