// What an answer key assumes, in words.
#include "emu/report/explain_report.h"

enum { MOST_ALTERNATIVES = 4 };

// A word setting has a message for each of its words, in order, from the one given here.
static const struct {
    const char *key;
    Message first;
} wordings[] = {
    {"chaining", MESSAGE_ASSUMES_NO_CHAINING},
    {"overlap", MESSAGE_ASSUMES_SERIAL},
    {"order", MESSAGE_ASSUMES_IN_ORDER},
    {"unit_held_until", MESSAGE_ASSUMES_FREED_EARLY},
    {"short_strip", MESSAGE_ASSUMES_SHORT_FIRST},
    {"scalar_cost", MESSAGE_ASSUMES_TIMED},
    {"register_conflicts", MESSAGE_ASSUMES_SHARING},
    {"units.mem", MESSAGE_ASSUMES_PIPES},
    {"tloop", MESSAGE_ASSUMES_TLOOP},
    {"transfer", MESSAGE_ASSUMES_TRANSFER},
    {"writeback", MESSAGE_ASSUMES_WRITEBACK},
    {"issue_cycles", MESSAGE_ASSUMES_ISSUE},
};

static const char *assumption(Report *report, Change change) {
    for (size_t i = 0; i < COUNT_OF(wordings); i++)
        if (strcmp(wordings[i].key, change.setting->key) == 0)
            return phrase(report,
                          (Message)(wordings[i].first + (change.setting->words ? change.value : 0)),
                          whole(report, change.value));
    return formatted(report, "%s = %s", change.setting->key, change_value(report, change));
}

static const char *in_words(Report *report, const Match *match) {
    Buffer text = {0};
    for (size_t i = 0; i < match->count; i++)
        buffer_printf(&text, "%s%s", i ? phrase(report, MESSAGE_SEPARATOR) : "",
                      assumption(report, match->changes[i]));
    const char *assumptions = report_keep(report, &text);
    if (!match->preset)
        return phrase(report, match->count ? MESSAGE_KEY_ASSUMES : MESSAGE_KEY_AGREES, assumptions);
    return phrase(report, match->count ? MESSAGE_KEY_USES_PRESET_WITH : MESSAGE_KEY_USES_PRESET,
                  match->preset, assumptions);
}

// For the given machine, these are the flags to add.
static const char *as_flags(const Board *board, const Match *match) {
    Buffer text = {0};
    if (match->preset || !match->count)
        buffer_printf(&text, "-m %s", match->preset ? match->preset : board->given_machine);
    for (size_t i = 0; i < match->count; i++)
        buffer_printf(&text, "%s--set %s=%s", text.length ? " " : "",
                      match->changes[i].setting->key,
                      change_value(board->report, match->changes[i]));
    return report_keep(board->report, &text);
}

// Besides the first match: the next few, and any preset that matches as it is.
static void add_alternatives(const Board *board) {
    Report *report = board->report;
    const KeySearch *key = &board->explanation->key;
    for (size_t i = 1; i < key->matches.count; i++) {
        if (i == 1)
            board_line(board, phrase(report, MESSAGE_KEY_ALSO));
        if (i <= MOST_ALTERNATIVES || !key->matches.items[i].count)
            board_line(board, formatted(report, "  %s", as_flags(board, &key->matches.items[i])));
    }
}

void key_as_text(const Board *board) {
    Report *report = board->report;
    const KeySearch *key = &board->explanation->key;
    board_heading(board, phrase(report, MESSAGE_ANSWER, whole(report, key->answer)));
    if (key->matches.count) {
        const Match *best = &key->matches.items[0];
        if (best->preset)
            board_line(board, phrase(report, MESSAGE_KEY_NOT_HERE));
        board_line(board, in_words(report, best));
        if (!best->count && !best->preset)
            return;
        board_line(board, formatted(report, "  %s", as_flags(board, best)));
        add_alternatives(board);
    } else {
        board_line(board, phrase(report, key->is_exhaustive ? MESSAGE_KEY_FITS_NONE
                                                            : MESSAGE_KEY_NONE_SO_FAR));
        board_line(board, phrase(report, MESSAGE_KEY_NEAREST, whole(report, key->nearest.cycles),
                                 as_flags(board, &key->nearest)));
    }
    if (!key->is_exhaustive)
        board_line(board, phrase(report, MESSAGE_KEY_CUT_SHORT,
                                 whole(report, (int64_t)key->most_changes)));
}

void key_as_json(const Board *board, json_t *json) {
    const KeySearch *key = &board->explanation->key;
    json_t *matches = put_array(json, "matches");
    array_each (match, &key->matches) {
        json_t *row = push_object(matches);
        put(row, "machine", text_value(match->preset ? match->preset : board->given_machine));
        json_t *set = put_object(row, "set");
        for (size_t i = 0; i < match->count; i++)
            put(set, match->changes[i].setting->key, change_as_json(match->changes[i]));
        put(row, "text", text_value(in_words(board->report, match)));
    }
    if (key->answer != NO_ANSWER)
        put(json, "search_complete", json_boolean(key->is_exhaustive));
}
