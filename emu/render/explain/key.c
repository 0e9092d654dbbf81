// What an answer key assumes, in words.
#include "emu/render/explain_report.h"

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
    {"masked_elements", MESSAGE_ASSUMES_MASKED_TIMED},
    {"reduction", MESSAGE_ASSUMES_PIPELINED_SUM},
    {"bank_ports", MESSAGE_ASSUMES_ONE_PORT},
    {"scalar.pipelined", MESSAGE_ASSUMES_SERIAL_SCALARS},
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
    if (match->preset)
        return phrase(report, match->count ? MESSAGE_KEY_USES_PRESET_WITH : MESSAGE_KEY_USES_PRESET,
                      match->preset->name, assumptions);
    if (!match->count)
        return phrase(report, MESSAGE_KEY_AGREES);
    return phrase(report, match->count == 1 ? MESSAGE_KEY_ASSUMES : MESSAGE_KEY_MAY_ASSUME,
                  assumptions);
}

static const char *machine_of(const Board *board, const Match *match) {
    return match->preset ? match->preset->name : board->given_machine;
}

// Whether a match on another preset must be given this setting, to keep what the user stated.
static bool is_carried_over(const Board *board, const Match *match, size_t row) {
    if (!match->preset || !board->settings->stated[row])
        return false;
    Settings preset = preset_settings(match->preset);
    return setting_differs(&setting_table[row], &preset, board->settings);
}

// For the given machine, these are the flags to add; for another, they describe it whole.
static const char *as_flags(const Board *board, const Match *match) {
    Buffer text = {0};
    if (match->preset || !match->count)
        buffer_printf(&text, "-m %s", machine_of(board, match));
    for (size_t row = 0; row < setting_count; row++)
        if (is_carried_over(board, match, row)) {
            buffer_printf(&text, " --set %s=", setting_table[row].key);
            setting_print(&setting_table[row], board->settings, &text);
        }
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
            board_say(board, MESSAGE_KEY_ALSO);
        if (i <= MOST_ALTERNATIVES || !key->matches.items[i].count)
            board_line(board, formatted(report, "  %s", as_flags(board, &key->matches.items[i])));
    }
}

static const char *chance_in_words(Report *report, const KeySearch *key) {
    const Chance *chance = &key->chance;
    return phrase(
        report, key->most_changes == MOST_CHANGES ? MESSAGE_KEY_CHANCE : MESSAGE_KEY_CHANCE_OF_ONE,
        whole(report, chance->others), whole(report, chance->lowest),
        whole(report, chance->highest), whole(report, chance->matched[1]),
        whole(report, chance->matched[MOST_CHANGES]));
}

static bool has_match_on_given_machine(const KeySearch *key) {
    array_each (match, &key->matches)
        if (!match->preset)
            return true;
    return false;
}

static void add_matches(const Board *board) {
    Report *report = board->report;
    const KeySearch *key = &board->explanation->key;
    if (!has_match_on_given_machine(key))
        board_say(board, MESSAGE_KEY_NOT_HERE);
    board_line(board, in_words(report, &key->matches.items[0]));
    board_line(board, formatted(report, "  %s", as_flags(board, &key->matches.items[0])));
    add_alternatives(board);
    board_line(board, chance_in_words(report, key));
}

static void add_nearest(const Board *board) {
    Report *report = board->report;
    const KeySearch *key = &board->explanation->key;
    board_say(board,
              key->most_changes == MOST_CHANGES ? MESSAGE_KEY_FITS_NONE : MESSAGE_KEY_NONE_SO_FAR);
    if (key->nearest.count)
        board_say(board, MESSAGE_KEY_NEAREST, whole(report, key->nearest.cycles),
                  as_flags(board, &key->nearest));
}

static void add_held(const Board *board) {
    Buffer keys = {0};
    array_each (setting, &board->explanation->key.held)
        buffer_printf(&keys, "%s%s", keys.length ? ", " : "", (*setting)->key);
    if (keys.length)
        board_say(board, MESSAGE_KEY_HELD, keys.data);
    buffer_free(&keys);
}

void key_as_text(const Board *board) {
    Report *report = board->report;
    const KeySearch *key = &board->explanation->key;
    board_heading(board, phrase(report, MESSAGE_ANSWER, whole(report, key->answer)));
    if (key->matches.count && !match_changes(&key->matches.items[0])) {
        board_say(board, MESSAGE_KEY_AGREES);
        return;
    }
    if (key->matches.count)
        add_matches(board);
    else
        add_nearest(board);
    add_held(board);
    if (key->most_changes < MOST_CHANGES)
        board_say(board, MESSAGE_KEY_CUT_SHORT, whole(report, (int64_t)key->most_changes));
}

static void fill_match(const Board *board, const Match *match, json_t *row) {
    const Chance *chance = &board->explanation->key.chance;
    put_text(row, "machine", machine_of(board, match));
    json_t *set = put_object(row, "set");
    for (size_t i = 0; i < match->count; i++)
        put(set, match->changes[i].setting->key, change_as_json(match->changes[i]));
    json_t *kept = put_object(row, "kept");
    for (size_t i = 0; i < setting_count; i++)
        if (is_carried_over(board, match, i))
            put(kept, setting_table[i].key, setting_value(&setting_table[i], board->settings));
    put_integer(row, "changes", (int64_t)match_changes(match));
    put(row, "chance",
        number_value((double)chance->matched[match_changes(match)] / (double)chance->others));
    put_text(row, "text", in_words(board->report, match));
}

static void fill_chance(Report *report, const KeySearch *key, json_t *json) {
    put_integer(json, "lowest", key->chance.lowest);
    put_integer(json, "highest", key->chance.highest);
    put_integer(json, "others", key->chance.others);
    put_integer(json, "with_one_change", key->chance.matched[1]);
    put(json, "with_two_changes",
        key->most_changes == MOST_CHANGES ? json_integer(key->chance.matched[MOST_CHANGES])
                                          : json_null());
    put_text(json, "text", chance_in_words(report, key));
}

void key_as_json(const Board *board, json_t *json) {
    const KeySearch *key = &board->explanation->key;
    json_t *matches = put_array(json, "matches");
    array_each (match, &key->matches)
        fill_match(board, match, push_object(matches));
    if (key->answer == NO_ANSWER)
        return;
    put(json, "search_complete", json_boolean(key->most_changes == MOST_CHANGES));
    json_t *held = put_array(json, "held");
    array_each (setting, &key->held)
        json_array_append_new(held, json_string((*setting)->key));
    if (key->most_changes)
        fill_chance(board->report, key, put_object(json, "chance"));
}
