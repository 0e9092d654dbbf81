// Chains, convoys and the critical path, found and worded as `chime explain` does.
#include "emu/render/explain_report.h"
#include "emu/web/run_data.h"

enum { MOST_TERMS_LISTED = 120 };

static Board board_for(const RunPage *page, const Explanation *explanation) {
    return (Board){.report = page->report,
                   .explanation = explanation,
                   .image = page->image,
                   .settings = page->settings};
}

static int64_t index_of(const RunPage *page, const Event *event) {
    return shown_index(page, event->node, event->number);
}

static void add_links(const RunPage *page, const Board *board, json_t *rows) {
    const Event *events = board->explanation->first_strip.events.items;
    array_each (link, &board->explanation->links) {
        const Event *producer = &events[link->producer];
        const Event *consumer = &events[link->consumer];
        // A result that was complete before its reader's turn came held nothing up.
        bool needless =
            link->outcome == LINK_ALREADY_DONE || producer->schedule.done < consumer->schedule.slot;
        append_text(add_row(rows, index_of(page, producer), index_of(page, consumer), link->id,
                            link->outcome == LINK_CHAINED, needless),
                    link_outcome(board, link));
    }
}

static void add_convoys(const RunPage *page, const Board *board, json_t *rows) {
    const Trace *vectors = &board->explanation->first_strip;
    const Event *events = vectors->events.items;
    bool shows_the_end = page->cycles.last == page->run->result->timing.cycles &&
                         page->run->result->status == STATUS_HALTED;
    for (size_t first = 0; first < vectors->events.count;) {
        Convoy convoy = trace_convoy(vectors, first);
        first += convoy.count;
        json_t *row =
            add_row(rows, (int64_t)events[convoy.first].schedule.convoy,
                    index_of(page, &events[convoy.first]), index_of(page, &events[first - 1]),
                    convoy.start, convoy.first_result, convoy.last_result);
        ConvoyBreak reason = first < vectors->events.count ? events[first].schedule.convoy_break
                             : shows_the_end               ? CONVOY_NEW_STRIP
                                                           : CONVOY_CONTINUES;
        append_text(row, reason == CONVOY_CONTINUES   ? ""
                         : reason == CONVOY_NEW_STRIP ? phrase(page->report, MESSAGE_BREAK_STRIP)
                                                      : why_it_ended(board, convoy));
    }
}

// All of a node's vector instructions in the window stand for explain's first strip.
void put_chains_and_convoys(const RunPage *page) {
    json_t *links =
        put_rows(page->data, "links", "producer consumer register chained needless text");
    json_t *convoys =
        put_rows(page->data, "convoys", "number first last start firstResult lastResult ended");
    Extent nodes = page->window->choice.nodes;
    for (int64_t node = nodes.first; node <= nodes.last; node++) {
        Explanation explanation = {0};
        array_each (event, &page->shown.events)
            if (event->node == node && event->schedule.kind == SCHEDULED_VECTOR)
                array_push(&explanation.first_strip.events, *event);
        find_links(page->image, page->settings, &explanation.first_strip, &explanation.links);
        Board board = board_for(page, &explanation);
        add_links(page, &board, links);
        add_convoys(page, &board, convoys);
        explanation_free(&explanation);
    }
}

static int64_t term_event(const RunPage *page, const Term *term) {
    return index_of(page, &page->window->beginning.events.items[term->event]);
}

// Returns the cycle at which the path ends.
static int64_t put_terms(const RunPage *page, const CriticalPath *path, json_t *json) {
    json_t *rows = put_rows(json, "terms", "event start cycles kind");
    int64_t cycle = 0;
    array_each (term, &path->terms) {
        int64_t event = term_event(page, term);
        if (event >= 0)
            add_row(rows, event, cycle, term->cycles, term->kind);
        cycle += term->cycles;
    }
    return cycle;
}

static void put_rounds(const RunPage *page, const CriticalPath *path, json_t *json) {
    json_t *rows = put_rows(json, "working", "event times cycles kind node line text");
    int64_t unlisted = 0;
    array_each (round, &path->rounds)
        for (size_t i = 0; i < round->count; i++) {
            const Term *term = &path->terms.items[round->first + i];
            if (json_array_size(rows) > MOST_TERMS_LISTED) {
                unlisted += term->cycles * (int64_t)round->times;
                continue;
            }
            json_t *row = add_row(rows, term_event(page, term), (int64_t)round->times, term->cycles,
                                  term->kind, term->node);
            append_text(row, statement_line(page->report, page->image, term->instruction));
            append_text(row, statement_text(page->report, page->image, term->instruction));
        }
    put_integer(json, "unlisted", unlisted);
}

// Of a run that is too long or that stopped, the path leads to the latest instruction recorded.
void put_critical_path(const RunPage *page) {
    const RunResult *result = page->run->result;
    const Trace *trace = &page->window->beginning;
    bool is_whole = !trace->truncated && result->status == STATUS_HALTED;
    Explanation explanation = {0};
    find_critical_path(page->image, page->settings, trace, is_whole ? result->timing.cycles : 0,
                       &explanation.path);
    json_t *json = put_object(page->data, "path");
    put_integer(json, "cycles", put_terms(page, &explanation.path, json));
    put_rounds(page, &explanation.path, json);
    put_integer(json, "followed", trace->truncated ? (int64_t)trace->events.count : 0);
    json_t *kinds = put_array(json, "kinds");
#define X(name, key) append_text(kinds, phrase(page->report, MESSAGE_TERM_##name));
    TERM_KINDS(X)
#undef X
    Board board = board_for(page, &explanation);
    put_text(json, "sum", sum_text(&board, true));
    explanation_free(&explanation);
}
