#include "emu/formats/machine_file.h"

#include "isa/support/host.h"
#include "isa/support/text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

typedef struct {
    Settings *settings;
    Diagnostics *diagnostics;
    const YamlNode *format, *base; // entries that are not settings
    const Host *host;
    SettingsGiven given;
    uint32_t set_on_line[MOST_SETTINGS]; // catches nested and dotted repeats
} Reader;

const Preset presets[] = {
#include "presets.inc"
};
const size_t preset_count = COUNT_OF(presets);

const Preset *preset_find(const char *name, Buffer *problem) {
    for (size_t i = 0; i < preset_count; i++)
        if (strcasecmp(presets[i].name, name) == 0)
            return &presets[i];
    buffer_printf(problem, "unknown preset '%s'; the presets are", name);
    for (size_t i = 0; i < preset_count; i++)
        buffer_printf(problem, "%s %s", i ? "," : "", presets[i].name);
    return NULL;
}

Settings preset_settings(const Preset *preset) {
    Settings settings;
    Diagnostics none = {0};
    machine_file_parse(preset->name, preset->text, &settings, &none);
    diagnostics_free(&none);
    memset(settings.stated, 0, sizeof settings.stated); // a preset is not the user's word
    return settings;
}

static bool parse_value(const Setting *setting, const YamlNode *node, const Reader *reader,
                        Buffer *problem) {
    static const char edges[] = EDGE_LIST_PREFIX;
    FREED_BY(buffer_free) Buffer value = {0};
    if (!starts_in_any_case(node->text, edges)) {
        text_fold(&value, node->text, strlen(node->text));
    } else {
        buffer_add(&value, edges);
        file_beside(&value, node->place.file, node->text + strlen(edges));
        if (!host_has(reader->host, value.data + strlen(edges)))
            buffer_truncate(&value, 0);
    }
    return setting_parse(setting, value.length ? value.data : node->text, reader->settings,
                         problem);
}

static void apply_value(Reader *reader, const char *key, const YamlNode *node) {
    Buffer problem = {0};
    const Setting *setting = setting_find(key, &problem);
    uint32_t *line = setting ? &reader->set_on_line[setting - setting_table] : NULL;
    if (!setting)
        diagnose_error(reader->diagnostics, node->key_place, "%s", problem.data);
    else if (*line)
        diagnose_error(reader->diagnostics, node->key_place, "'%s' is already set on line %u", key,
                       *line);
    else if (node->kind != YAML_TEXT)
        diagnose_error(reader->diagnostics, node->key_place, "%s takes a single value", key);
    else if (!parse_value(setting, node, reader, &problem) ||
             !settings_note_given(&reader->given, setting, reader->settings, &problem))
        diagnose_error(reader->diagnostics, node->place, "%s", problem.data);
    if (setting) {
        *line = node->key_place.line;
        setting_state(setting, reader->settings);
    }
    buffer_free(&problem);
}

static void apply_map(Reader *reader, const char *prefix, const YamlNode *map) {
    for (const YamlNode *node = map->first; node && !reader->diagnostics->omitted;
         node = node->next) {
        if (node == reader->format || node == reader->base)
            continue;
        Buffer key = {0};
        buffer_printf(&key, "%s%s%s", prefix, *prefix ? "." : "", node->key);
        if (node->kind == YAML_MAP && key.length && key.length < 64)
            apply_map(reader, key.data, node);
        else
            apply_value(reader, key.data, node);
        buffer_free(&key);
    }
}

static void apply_base(Reader *reader, const YamlNode *base) {
    Buffer problem = {0};
    const Preset *preset = preset_find(base->text, &problem);
    if (preset)
        *reader->settings = preset_settings(preset);
    else
        diagnose_error(reader->diagnostics, base->place, "%s", problem.data);
    buffer_free(&problem);
}

void machine_file_apply(const YamlNode *map, const Host *host, Settings *settings,
                        Diagnostics *diagnostics) {
    if (map->kind == YAML_MAP)
        apply_map(&(Reader){settings, diagnostics, .host = host}, "", map);
    else
        diagnose_error(diagnostics, map->place, "expected settings, as in `{lanes: 4}`");
}

static bool parse(const char *path, const char *text, const Host *host, Settings *settings,
                  Diagnostics *diagnostics) {
    size_t errors_before = diagnostics->errors;
    *settings = settings_default();
    Arena arena = {0};
    const YamlNode *root = yaml_read(path, text, &arena, diagnostics);
    // Without a format line the other keys are still checked, so that one run reports everything.
    if (root && (yaml_check_format(root, MACHINE_FORMAT, diagnostics) ||
                 (root->kind == YAML_MAP && !yaml_child(root, "format")))) {
        Reader reader = {settings, diagnostics, yaml_child(root, "format"),
                         yaml_child(root, "base"), host};
        if (reader.base)
            apply_base(&reader, reader.base);
        apply_map(&reader, "", root);
    }
    arena_free(&arena);
    return diagnostics->errors == errors_before;
}

bool machine_file_parse(const char *path, const char *text, Settings *settings,
                        Diagnostics *diagnostics) {
    return parse(path, text, NULL, settings, diagnostics);
}

bool machine_file_read(const char *path, const Host *host, Settings *settings,
                       Diagnostics *diagnostics) {
    FREED_BY(buffer_free) Buffer text = {0};
    const char *problem = host_read_text(host, path, &text);
    return problem ? diagnose_error(diagnostics, (Place){.file = path}, "%s", problem)
                   : parse(path, buffer_text(&text), host, settings, diagnostics);
}

// In quotes if YAML, or the folding of typed text, could read it as something else.
static void write_value(const Setting *setting, const Settings *settings, Buffer *out) {
    const char *text = setting->kind == SETTING_TEXT ? setting_get_text(setting, settings) : NULL;
    bool is_plain = !text || (isalnum((unsigned char)*text) && text[strlen(text) - 1] != ':');
    for (const char *at = text; is_plain && at && *at; at++)
        is_plain = isalnum((unsigned char)*at) || strchr(":,./_-", *at);
    if (is_plain) {
        setting_print(setting, settings, out);
        return;
    }
    buffer_add_char(out, '"');
    int32_t character = 0;
    for (size_t length = 0; *text; text += length) {
        length = text_next(text, strnlen(text, 4), &character);
        if (character < ' ' || (character >= 0x7f && character <= 0x9f) ||
            (character >= 0x2028 && character <= 0x202e) || character == 0xfffe ||
            character == 0xffff || character == '\\' || character == '"')
            buffer_printf(out, "\\u%04x", (unsigned)character);
        else
            buffer_append(out, text, length);
    }
    buffer_add_char(out, '"');
}

void machine_file_write(const Settings *settings, Buffer *out) {
    enum { COMMENT_COLUMN = 29 };
    buffer_printf(out, "format: %d\n", MACHINE_FORMAT);
    for (size_t i = 0; i < setting_count; i++) {
        size_t start = out->length;
        // Commented out, so that editing the other key makes no contradiction.
        buffer_printf(out, "%s%s: ", setting_table[i].is_in_bits ? "# " : "", setting_table[i].key);
        write_value(&setting_table[i], settings, out);
        size_t width = out->length - start;
        buffer_repeat(out, ' ', width < COMMENT_COLUMN ? COMMENT_COLUMN - width : 1);
        buffer_printf(out, "# %s\n", setting_table[i].meaning);
    }
}

// Whether to read it. If not, `problem` says why.
static bool is_machine_file(const char *name, const char *path, bool is_in_file, const Host *host,
                            Buffer *problem) {
    FileKind kind = host_inspect(host, path).kind;
    if (kind == FILE_MISSING && !strpbrk(name, "./"))
        return false;
    buffer_truncate(problem, 0);
    if (is_in_file && kind == FILE_MISSING)
        buffer_printf(problem, "there is no machine file %s, and no preset of that name", path);
    else if (is_in_file && kind != FILE_REGULAR)
        buffer_printf(problem, "%s is not a regular file", path);
    return !problem->length;
}

MachineSearch machine_find(const char *name, const char *from, const Host *host, Settings *settings,
                           Buffer *problem, Diagnostics *diagnostics) {
    const Preset *preset = preset_find(name, problem);
    if (preset) {
        *settings = preset_settings(preset);
        return MACHINE_FOUND;
    }
    FREED_BY(buffer_free) Buffer path = {0};
    file_beside(&path, from ? from : "", name);
    if (!is_machine_file(name, buffer_text(&path), from, host, problem))
        return MACHINE_UNKNOWN;
    return machine_file_read(buffer_text(&path), host, settings, diagnostics) ? MACHINE_FOUND
                                                                              : MACHINE_FAULTY;
}
