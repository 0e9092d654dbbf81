#include "emu/analysis/machine_line.h"

#include "emu/formats/machine_file.h"

#include <string.h>

static bool is_separator(char byte) {
    return byte && strchr(" \t,", byte);
}

// Blanks may surround `=`. A comma ends a value only before another KEY=, as a list holds commas.
static size_t item_length(const char *text) {
    size_t length = strcspn(text, " \t,=");
    size_t equals = length + strspn(text + length, " \t");
    if (text[equals] != '=')
        return length;
    length = equals + 1 + strspn(text + equals + 1, " \t");
    for (;; length++) {
        length += strcspn(text + length, " \t,");
        const char *next = text + length + 1;
        if (text[length] != ',' || !*next || is_separator(*next))
            return length;
        next += strcspn(next, " \t,=");
        if (next[strspn(next, " \t")] == '=')
            return length;
    }
}

static char *without_blanks(Arena *arena, const char *text, size_t length) {
    char *kept = arena_copy(arena, text, length);
    char *end = kept;
    for (size_t i = 0; i < length; i++)
        if (text[i] != ' ' && text[i] != '\t')
            *end++ = text[i];
    *end = '\0';
    return kept;
}

static bool apply_item(char *item, bool is_first, Arena *arena, Settings *settings,
                       SettingsGiven *given, ListedMachine *listed, Buffer *problem) {
    char *equals = strchr(item, '=');
    if (equals) {
        listed->changes = arena_printf(arena, "%s, %s", listed->changes, item);
        *equals = '\0';
        return settings_give(given, settings, item, equals + 1, problem);
    }
    if (!is_first) {
        buffer_printf(problem, "expected KEY=VALUE, not '%s'; a preset comes first", item);
        return false;
    }
    const Preset *preset = preset_find(item, problem);
    if (preset) {
        *settings = preset_settings(preset);
        listed->preset = preset->name;
    }
    return preset;
}

bool machine_line_apply(const MachineLine *line, Arena *arena, Settings *settings,
                        ListedMachine *listed, Diagnostics *diagnostics) {
    *listed = (ListedMachine){NULL, ""};
    SettingsGiven given = {0};
    for (const char *at = line->words; *(at += strspn(at, " \t,")); at += item_length(at)) {
        Buffer problem = {0};
        char *item = without_blanks(arena, at, item_length(at));
        if (apply_item(item, at == line->words, arena, settings, &given, listed, &problem))
            continue;
        Place place = line->place;
        place.begin += (uint32_t)(at - line->words);
        place.end = place.begin + (uint32_t)item_length(at);
        diagnose_error(diagnostics, place, "%s", buffer_text(&problem));
        buffer_free(&problem);
        return false;
    }
    return true;
}
