#include "emu/render/explain_report.h"
#include "emu/render/run_report.h"
#include "emu/render/table.h"

static Settings with_change(Change change) {
    Settings settings = {0};
    setting_put(change.setting, &settings, change.value);
    return settings;
}

const char *change_value(Report *report, Change change) {
    Settings settings = with_change(change);
    Buffer value = {0};
    setting_print(change.setting, &settings, &value);
    return report_keep(report, &value);
}

json_t *change_as_json(Change change) {
    Settings settings = with_change(change);
    return setting_value(change.setting, &settings);
}

static void add_models(const Board *board) {
    Report *report = board->report;
    board_heading(board, phrase(report, MESSAGE_MODELS));
    Table table = {report, "lrl"};
    for (Model model = 0; model < MODEL_COUNT; model++)
        table_row(&table, phrase(report, (Message)(MESSAGE_MODEL_CHIMES + model)),
                  whole(report, board->explanation->model_cycles[model]),
                  phrase(report, (Message)(MESSAGE_MODEL_CHIMES_MEANS + model),
                         whole(report, model_settings(board->settings, model).tloop)));
    table_finish(&table);
}

static const char *upgrade_text(Report *report, Change change) {
    unsigned unit = unit_counted_by(change.setting);
    Message message = unit < UNIT_COUNT                                     ? MESSAGE_TRY_PIPELINE
                      : change.setting->words                               ? MESSAGE_TRY_CHAINING
                      : change.setting->is_in_bits                          ? MESSAGE_TRY_DLEN
                      : change.setting->offset == offsetof(Settings, lanes) ? MESSAGE_TRY_LANES
                                                                            : MESSAGE_TRY_ARRAY;
    return phrase(report, message,
                  unit < UNIT_COUNT ? phrase(report, (Message)(MESSAGE_UNIT_LOAD + unit)) : "",
                  formatted(report, "%s=%s", change.setting->key, change_value(report, change)));
}

static const char *reordering_text(const Board *board) {
    Buffer lines = {0};
    array_each (instruction, &board->explanation->reordering.order)
        if (board->image->lines.items[*instruction].line)
            buffer_printf(&lines, "%s%s", lines.length ? ", " : "",
                          statement_line(board->report, board->image, *instruction));
    return phrase(board->report, MESSAGE_TRY_REORDERING, "", report_keep(board->report, &lines));
}

static void add_saving(const Board *board, Table *table, const char *change, int64_t cycles) {
    int64_t before = board->explanation->timing.cycles;
    table_row(table, change, whole(board->report, cycles), whole(board->report, before - cycles),
              formatted(board->report, "%.1f%%",
                        before ? 100 * (double)(before - cycles) / (double)before : 0));
}

static void add_advice(const Board *board) {
    Report *report = board->report;
    const Explanation *explanation = board->explanation;
    const Reordering *reordering = &explanation->reordering;
    board_heading(board, phrase(report, MESSAGE_ADVICE));
    Table table = {report, "lrrr"};
    if (explanation->upgrades.count || reordering->order.count)
        table_row(&table, phrase(report, MESSAGE_CHANGE), phrase(report, MESSAGE_CYCLES),
                  phrase(report, MESSAGE_SAVES), "");
    array_each (trial, &explanation->upgrades)
        add_saving(board, &table, upgrade_text(report, trial->change), trial->cycles);
    if (reordering->order.count)
        add_saving(board, &table, reordering_text(board), reordering->cycles);
    table_finish(&table);
    if (!reordering->order.count)
        board_line(board, explanation->has_path ? phrase(report, MESSAGE_NO_REORDERING)
                                                : phrase(report, MESSAGE_PATH_TOO_LONG,
                                                         whole(report, LIMIT_TRACE_EVENTS)));
}

static void add_sensitivities(const Board *board) {
    Report *report = board->report;
    const Trials *trials = &board->explanation->sensitivities;
    board_heading(board, phrase(report, MESSAGE_DEPENDS_ON));
    Table table = {report, "lll"};
    table_phrases(&table, MESSAGE_SETTING, MESSAGE_VALUE, MESSAGE_OTHERWISE);
    Buffer others = {0};
    array_each (trial, trials) {
        const Setting *setting = trial->change.setting;
        buffer_printf(&others, "%s%s → %s", others.length ? ", " : "",
                      change_value(report, trial->change), whole(report, trial->cycles));
        if (trial == array_last(trials) || trial[1].change.setting != setting)
            table_row(
                &table, setting->key,
                change_value(report, (Change){setting, setting_get(setting, board->settings)}),
                report_keep(report, &others));
    }
    table_finish(&table);
    if (!board->explanation->tried_every_setting)
        board_say(board, MESSAGE_DEPENDS_CUT_SHORT);
}

void machines_as_text(const Board *board) {
    if (board->explanation->timing.strips)
        add_models(board);
    add_advice(board);
    add_sensitivities(board);
}

static json_t *push_advice(const Board *board, json_t *advice, const char *text, int64_t cycles) {
    json_t *row = push_object(advice);
    put_text(row, "text", text);
    put_integer(row, "cycles", cycles);
    put_integer(row, "saves", board->explanation->timing.cycles - cycles);
    return row;
}

void machines_as_json(const Board *board, json_t *json) {
    static const char *const model_keys[] = {"chimes", "textbook", "pipeline"};
    const Explanation *explanation = board->explanation;
    json_t *models = put_object(json, "models");
    for (Model model = 0; model < MODEL_COUNT; model++)
        put_integer(models, model_keys[model], explanation->model_cycles[model]);

    json_t *advice = put_array(json, "advice");
    array_each (trial, &explanation->upgrades) {
        json_t *row =
            push_advice(board, advice, upgrade_text(board->report, trial->change), trial->cycles);
        put(put_object(row, "set"), trial->change.setting->key, change_as_json(trial->change));
    }
    if (explanation->reordering.order.count) {
        json_t *lines = put_array(
            push_advice(board, advice, reordering_text(board), explanation->reordering.cycles),
            "order");
        array_each (instruction, &explanation->reordering.order)
            if (board->image->lines.items[*instruction].line)
                json_array_append_new(lines,
                                      json_integer(board->image->lines.items[*instruction].line));
    }

    json_t *depends = put_array(json, "depends_on");
    array_each (trial, &explanation->sensitivities) {
        json_t *row = push_object(depends);
        put_text(row, "key", trial->change.setting->key);
        put(row, "value", change_as_json(trial->change));
        put_integer(row, "cycles", trial->cycles);
    }
}
