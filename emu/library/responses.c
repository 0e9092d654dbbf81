// A Result as chime_call's JSON, and the description of the commands, settings and instructions.
#include "emu/library/messages.h"

#include "asm/asm.h"
#include "emu/formats/machine_file.h"
#include "emu/render/json.h"
#include "emu/render/report.h"
#include "isa/reference.h"
#include "isa/support/text.h"

#include <string.h>

// Frees the buffer.
static json_t *buffer_value(Buffer *text) {
    json_t *value = bytes_value(buffer_text(text), text->length);
    buffer_free(text);
    return value;
}

static void put_diagnostic(json_t *json, const Diagnostic *diagnostic) {
    static const char *const blames[] = {
        [BLAME_FILE] = "file", [BLAME_REQUEST] = "request", [BLAME_DEFINE] = "define"};
    put(json, "severity",
        json_string(diagnostic->severity == SEVERITY_ERROR ? "error" : "warning"));
    put(json, "blame", json_string(blames[diagnostic->blame]));
    put_text(json, "file", diagnostic->blame == BLAME_FILE ? diagnostic->file : NULL);
    put_integer(json, "line", diagnostic->line);
    put_integer(json, "column", diagnostic->column);
    put_integer(json, "width", diagnostic->caret_width);
    put_text(json, "message", diagnostic->message);
    put_text(json, "hint", diagnostic->hint);
    put_text(json, "note", diagnostic->note);
    put_text(json, "detail", diagnostic->detail);
}

static json_t *file_as_json(const Buffer *bytes) {
    const char *text = buffer_text(bytes);
    if (strlen(text) == bytes->length && text_is_utf8(text, bytes->length))
        return text_value(text);
    Buffer encoded = {0};
    base64_encode(bytes, &encoded);
    json_t *json = json_object();
    put(json, "base64", buffer_value(&encoded));
    return json;
}

static void put_tables(json_t *json, const Report *report) {
    json_t *list = put_array(json, "tables");
    if (!report)
        return;
    size_t at = 0;
    int64_t line = 1;
    array_each (table, &report->tables) {
        for (; at < table->start && at < report->text.length; at++)
            line += report->text.data[at] == '\n';
        json_t *entry = push_object(list);
        put_integer(entry, "line", line);
        put(entry, "alignment", json_string(table->alignment));
        put_texts(entry, "cells", table->cells, table->cell_count);
    }
}

json_t *result_as_json(const Result *result, const MemoryFiles *memory) {
    static const char *const statuses[] = {
        [EXIT_DONE] = "done",       [EXIT_INPUT] = "bad_input",     [EXIT_USAGE] = "bad_request",
        [EXIT_STOPPED] = "stopped", [EXIT_OUTPUT] = "cannot_write", [STILL_RUNNING] = "running",
        [STILL_WAITING] = "waiting"};
    json_t *json = result_object();
    put(json, "status", json_string(statuses[result->status]));
    put(json, "result", result->data ? json_incref(result->data) : json_null());
    put(json, "text", bytes_value(buffer_text(result->text), result->text->length));
    put_tables(json, result->report);
    json_t *list = put_array(json, "diagnostics");
    array_each (diagnostic, &result->diagnostics->list)
        put_diagnostic(push_object(list), diagnostic);
    Buffer messages = {0};
    diagnostics_render(result->diagnostics, false, &messages);
    put(json, "messages", buffer_value(&messages));
    put_texts(json, "written", result->written.items, result->written.count);
    put_texts(json, "removed", result->removed.items, result->removed.count);
    json_t *files = put_object(json, "files");
    if (memory && is_final(result->status))
        array_each (file, &memory->written)
            put(files, file->path, file_as_json(&file->bytes));
    return json;
}

// `words` are separated by blanks, and may be NULL.
static void put_words(json_t *json, const char *key, const char *words) {
    json_t *list = put_array(json, key);
    for (; words && *words; words += strspn(words, " ")) {
        size_t length = strcspn(words, " ");
        json_array_append_new(list, bytes_value(words, length));
        words += length;
    }
}

static void describe_command(json_t *json, const Command *command) {
    put_text(json, "name", command->name);
    put_words(json, "operands", command->operand);
    put_text(json, "summary", command->summary);
    put_text(json, "example", command->example);
    json_t *list = put_array(json, "options");
    Options options = command_options(command);
    array_each (option, &options) {
        if (*option == OPTION_HELP)
            continue;
        OptionRow row = option_as_told(command, *option);
        json_t *entry = push_object(list);
        put_text(entry, "name", row.spelling);
        put_text(entry, "argument", row.argument);
        put_text(entry, "meaning", row.meaning);
    }
    array_free(&options);
}

static void describe_setting(json_t *json, const Setting *setting) {
    static const char *const kinds[] = {[SETTING_INTEGER] = "integer",
                                        [SETTING_REAL] = "real",
                                        [SETTING_CHOICE] = "choice",
                                        [SETTING_FLAG] = "flag",
                                        [SETTING_TEXT] = "text"};
    put_text(json, "key", setting->key);
    put(json, "kind", json_string(kinds[setting->kind]));
    put_text(json, "meaning", setting->meaning);
    Buffer range = {0};
    setting_print_range(setting, &range);
    put(json, "takes", buffer_value(&range));
    put_words(json, "choices", setting->words);
}

static void describe_preset(json_t *json, const Preset *preset) {
    put_text(json, "name", preset->name);
    put_text(json, "text", preset->text);
    Settings settings = preset_settings(preset);
    json_t *values = put_object(json, "settings");
    for (size_t i = 0; i < setting_count; i++)
        put(values, setting_table[i].key, setting_value(&setting_table[i], &settings));
}

static void describe_row(const ReferenceRow *row, void *list) {
    json_t *json = push_object(list);
    put_words(json, "spellings", row->spellings);
    put_text(json, "operands", row->operands);
    put_text(json, "meaning", row->meaning);
    put_text(json, "class", class_name(row->unit_class));
    put(json, "vector", json_boolean(row->is_vector));
}

static void describe_language(json_t *json) {
    json_t *sets = put_object(json, "instructions");
    for (IsaId id = 0; id < ISA_COUNT; id++)
        list_reference(id, describe_row, put_array(sets, isas[id]->name));
    json_t *directives = put_object(json, "directives");
    for (IsaId id = 0; id < ISA_COUNT; id++) {
        json_t *list = put_array(directives, isas[id]->name);
        for (size_t i = 0; directive_name_at(isas[id], i); i++)
            json_array_append_new(list, text_value(directive_name_at(isas[id], i)));
    }
}

json_t *description(void) {
    json_t *json = result_object();
    put(json, "version", json_string(CHIME_VERSION));
    json_t *list = put_array(json, "commands");
    for (size_t i = 0; command_at(i); i++)
        describe_command(push_object(list), command_at(i));
    list = put_array(json, "settings");
    for (size_t i = 0; i < setting_count; i++)
        describe_setting(push_object(list), &setting_table[i]);
    list = put_array(json, "presets");
    for (size_t i = 0; i < preset_count; i++)
        describe_preset(push_object(list), &presets[i]);
    describe_language(json);
    return json;
}
