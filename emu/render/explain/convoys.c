#include "emu/render/explain_report.h"
#include "emu/render/run_report.h"
#include "emu/render/table.h"

enum { MOST_SHOWN = 100 };

static bool is_last(const Trace *strip, Convoy convoy) {
    return convoy.first + convoy.count == strip->events.count;
}

const char *why_it_ended(const Board *board, Convoy convoy) {
    static const Message messages[] = {[CONVOY_NO_OVERLAP] = MESSAGE_BREAK_NO_OVERLAP,
                                       [CONVOY_UNIT] = MESSAGE_BREAK_UNIT,
                                       [CONVOY_DEPENDENCE] = MESSAGE_BREAK_DEPENDENCE,
                                       [CONVOY_SOURCE_REGISTER] = MESSAGE_BREAK_SOURCE,
                                       [CONVOY_RESULT_REGISTER] = MESSAGE_BREAK_RESULT};
    Report *report = board->report;
    const Trace *strip = &board->explanation->first_strip;
    if (is_last(strip, convoy))
        return phrase(report, MESSAGE_BREAK_STRIP);
    const Event *next = &strip->events.items[convoy.first + convoy.count];
    const Event *blocker =
        &strip->events.items[convoy_blocker(board->image, board->settings, strip, convoy)];
    const Schedule *schedule = &next->schedule;
    if (is_next_step(next - 1, next))
        return phrase(report, MESSAGE_BREAK_NEXT_MESSAGE,
                      board_instruction(board, next->instruction));
    return phrase(report, messages[schedule->convoy_break],
                  board_instruction(board, next->instruction),
                  board_instruction(board, blocker->instruction),
                  schedule->convoy_break == CONVOY_UNIT
                      ? phrase(report, (Message)(MESSAGE_UNIT_LOAD + schedule->unit))
                      : image_register_name(board->image, schedule->break_register));
}

static Message outcome_message(const Link *link, const Schedule *consumer) {
    if (link->outcome == LINK_ALREADY_DONE && consumer->wait == WAIT_ISSUE)
        return MESSAGE_ISSUED_LATER;
    if (link->outcome == LINK_ALREADY_DONE && consumer->wait_register != REGISTER_SINK &&
        consumer->wait_register != link->id && consumer->wait != WAIT_OVERWRITE)
        return MESSAGE_HELD_BY_OPERAND;
    return (Message)(MESSAGE_LINK_CHAINED + link->outcome);
}

const char *link_outcome(const Board *board, const Link *link) {
    Report *report = board->report;
    const Event *events = board->explanation->first_strip.events.items;
    const Schedule *producer = &events[link->producer].schedule;
    const Schedule *consumer = &events[link->consumer].schedule;
    return phrase(report, outcome_message(link, consumer), whole(report, consumer->start),
                  whole(report, producer->first_result), whole(report, producer->done),
                  image_register_name(board->image, link->id), wait_phrase(report, consumer->wait),
                  phrase(report, (Message)(MESSAGE_UNIT_LOAD + consumer->unit)),
                  image_register_name(board->image, consumer->wait_register),
                  whole(report, link->other_slot));
}

// The statement, and which step this is if it has several.
static const char *event_text(const Board *board, size_t index) {
    const Trace *strip = &board->explanation->first_strip;
    const Event *event = &strip->events.items[index];
    const Event *first = event;
    while (first > strip->events.items && is_next_step(first - 1, first))
        first--;
    const char *text = statement_text(board->report, board->image, event->instruction);
    return first < event || (index + 1 < strip->events.count && is_next_step(event, event + 1))
               ? phrase(board->report, MESSAGE_STEP, text, whole(board->report, event - first + 1))
               : text;
}

static void add_omitted(const Board *board, size_t count) {
    if (count > MOST_SHOWN)
        board_say(board, MESSAGE_MORE_INSTRUCTIONS,
                  whole(board->report, (int64_t)count - MOST_SHOWN));
}

static void add_convoys(const Board *board) {
    Report *report = board->report;
    const Trace *strip = &board->explanation->first_strip;
    uint64_t strips = board->explanation->timing.strips;
    board_heading(board, phrase(report, strips > 1 ? MESSAGE_CONVOYS_OF_FIRST : MESSAGE_CONVOYS,
                                whole(report, (int64_t)strips)));
    Table table = {report, "rrlrrrr"};
    table_row(&table, phrase(report, MESSAGE_CONVOY), phrase(report, MESSAGE_LINE),
              phrase(report, MESSAGE_INSTRUCTION), "VL", phrase(report, MESSAGE_START),
              phrase(report, MESSAGE_FIRST_RESULT), phrase(report, MESSAGE_LAST_RESULT));
    for (size_t i = 0; i < strip->events.count && i < MOST_SHOWN; i++) {
        const Event *event = &strip->events.items[i];
        const Schedule *schedule = &event->schedule;
        table_row(&table, schedule->convoy_break ? whole(report, (int64_t)schedule->convoy) : "",
                  statement_line(report, board->image, event->instruction), event_text(board, i),
                  whole(report, event->length), whole(report, schedule->start),
                  whole(report, schedule->first_result), whole(report, schedule->last_result));
    }
    table_finish(&table);
    add_omitted(board, strip->events.count);
    for (size_t first = 0, number = 1; first < strip->events.count && first < MOST_SHOWN;
         number++) {
        Convoy convoy = trace_convoy(strip, first);
        if (!is_last(strip, convoy))
            board_say(board, MESSAGE_CONVOY_ENDS, whole(report, (int64_t)number),
                      why_it_ended(board, convoy));
        first += convoy.count;
    }
}

static void add_links(const Board *board) {
    Report *report = board->report;
    const Links *links = &board->explanation->links;
    board_heading(board, phrase(report, MESSAGE_CHAINING));
    if (!links->count) {
        board_say(board, MESSAGE_NO_PAIRS);
        return;
    }
    Table table = {report, "llll"};
    table_phrases(&table, MESSAGE_PRODUCER, MESSAGE_CONSUMER, MESSAGE_THROUGH, MESSAGE_OUTCOME);
    for (size_t i = 0; i < links->count && i < MOST_SHOWN; i++) {
        const Link *link = &links->items[i];
        table_row(&table, event_text(board, link->producer), event_text(board, link->consumer),
                  link->id == REGISTER_SINK ? phrase(report, MESSAGE_MEMORY)
                                            : image_register_name(board->image, link->id),
                  link_outcome(board, link));
    }
    table_finish(&table);
    add_omitted(board, links->count);
}

void convoys_as_text(const Board *board) {
    if (!board->explanation->first_strip.events.count)
        return;
    add_convoys(board);
    add_links(board);
}

static void put_line(const Board *board, json_t *object, const char *key, size_t event) {
    uint32_t instruction = board->explanation->first_strip.events.items[event].instruction;
    put_integer(object, key, board->image->lines.items[instruction].line);
}

static void put_ending(const Board *board, Convoy convoy, json_t *ending) {
    const Trace *strip = &board->explanation->first_strip;
    put_text(ending, "text", why_it_ended(board, convoy));
    if (is_last(strip, convoy)) {
        put_text(ending, "reason", convoy_break_key(CONVOY_NEW_STRIP));
        return;
    }
    const Schedule *next = &strip->events.items[convoy.first + convoy.count].schedule;
    put_text(ending, "reason", convoy_break_key(next->convoy_break));
    put_line(board, ending, "line", convoy.first + convoy.count);
    put_line(board, ending, "other_line",
             convoy_blocker(board->image, board->settings, strip, convoy));
    if (next->convoy_break == CONVOY_UNIT)
        put_text(ending, "unit", unit_name(next->unit));
    else if (next->convoy_break != CONVOY_NO_OVERLAP)
        put_text(ending, "register", image_register_name(board->image, next->break_register));
}

void convoys_as_json(const Board *board, json_t *json) {
    static const char *const outcomes[] = {"chained",       "no_chaining",     "unlisted_pair",
                                           "whole_mask",    "whole_source",    "scalar_result",
                                           "result_at_end", "other_convoy",    "register_conflict",
                                           "unit_conflict", "shared_register", "unequal_slots",
                                           "missed_slot",   "memory",          "already_done"};
    const Trace *strip = &board->explanation->first_strip;
    timeline_as_json(board->report, board->image, strip, json);
    json_t *convoys = json_object_get(json, "convoys");
    for (size_t first = 0, index = 0; first < strip->events.count; index++) {
        Convoy convoy = trace_convoy(strip, first);
        put_ending(board, convoy, put_object(json_array_get(convoys, index), "ended"));
        first += convoy.count;
    }
    json_t *chains = put_array(json, "chains");
    array_each (link, &board->explanation->links) {
        json_t *row = push_object(chains);
        put_line(board, row, "from", link->producer);
        put_line(board, row, "to", link->consumer);
        put_text(row, "register",
                 link->id == REGISTER_SINK ? NULL : image_register_name(board->image, link->id));
        put(row, "chained", json_boolean(link->outcome == LINK_CHAINED));
        put_text(row, "reason", outcomes[link->outcome]);
        put_text(row, "text", link_outcome(board, link));
    }
}
