#include "emu/config/settings.h"

#include "emu/config/chain_pairs.h"
#include "isa/isa.h"
#include "isa/support/limits.h"
#include "isa/support/suggest.h"
#include "isa/support/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// Keeps the cycle count of the longest allowed run far inside 64 bits.
enum { LONGEST = 100000 };
// As a row's `low`: the lowest is 0, and that turns the feature off.
enum { OFF = -1 };

#define ROW(field, name, sort, text, ...)                                                          \
    {name, SETTING_##sort, .offset = offsetof(Settings, field), .meaning = (text), __VA_ARGS__},
#define RANGE(start, least, most) .initial = (start), .low = (least), .high = (most)

const Setting setting_table[] = {
#define INTEGER(field, key, start, least, most, meaning)                                           \
    ROW(field, key, INTEGER, meaning, RANGE(start, (least) == OFF ? 0 : (least), most),            \
        .zero_is_off = (least) == OFF, .takes_auto = (start) == AUTO)
#define AUTOMATIC(field, key, start, least, most, meaning)                                         \
    ROW(field, key, INTEGER, meaning, RANGE(start, least, most), .takes_auto = true)
#define IN_BITS(field, key, start, most, meaning)                                                  \
    ROW(field, key, INTEGER, meaning, RANGE((start)*LANE_BITS, LANE_BITS, (most)*LANE_BITS),       \
        .is_in_bits = true)
#define REAL(field, key, start, least, most, meaning)                                              \
    ROW(field, key, REAL, meaning, RANGE(start, least, most))
#define CHOICE(field, key, start, list, meaning)                                                   \
    ROW(field, key, CHOICE, meaning, .initial = (start), .words = (list))
#define FLAG(field, key, start, meaning)                                                           \
    ROW(field, key, FLAG, meaning, .initial = (start), .words = "false true")
#define TEXT(field, key, start, meaning) ROW(field, key, TEXT, meaning, .initial_text = (start))
#define LIST(field, key, start, check, wording, meaning)                                           \
    ROW(field, key, TEXT, meaning, .initial_text = (start), .accepts = (check), .form = (wording))
#include "emu/config/settings.def"
};
const size_t setting_count = COUNT_OF(setting_table);
_Static_assert(COUNT_OF(setting_table) <= MOST_SETTINGS, "Settings.stated is too short");

int64_t setting_get(const Setting *setting, const Settings *settings) {
    int64_t value = 0;
    memcpy(&value, (const char *)settings + setting->offset, sizeof value);
    return value * setting_step(setting);
}

void setting_put(const Setting *setting, Settings *settings, int64_t value) {
    value /= setting_step(setting);
    memcpy((char *)settings + setting->offset, &value, sizeof value);
}

double setting_get_real(const Setting *setting, const Settings *settings) {
    double value = 0;
    memcpy(&value, (const char *)settings + setting->offset, sizeof value);
    return value;
}

static void put_real(const Setting *setting, Settings *settings, double value) {
    memcpy((char *)settings + setting->offset, &value, sizeof value);
}

const char *setting_get_text(const Setting *setting, const Settings *settings) {
    return (const char *)settings + setting->offset;
}

static void put_text(const Setting *setting, Settings *settings, const char *text) {
    char *field = memset((char *)settings + setting->offset, 0, SETTING_TEXT_SIZE);
    memcpy(field, text, strlen(text) + 1);
}

void setting_copy(const Setting *setting, Settings *to, const Settings *from) {
    memcpy((char *)to + setting->offset, (const char *)from + setting->offset,
           setting->kind == SETTING_TEXT ? SETTING_TEXT_SIZE : sizeof(int64_t));
}

bool setting_differs(const Setting *setting, const Settings *a, const Settings *b) {
    return setting->kind == SETTING_TEXT
               ? strcmp(setting_get_text(setting, a), setting_get_text(setting, b)) != 0
               : setting_get(setting, a) != setting_get(setting, b);
}

static bool is_in_group(const Setting *setting, const char *group) {
    return starts_with(setting->key, group) && setting->key[strlen(group)] == '.';
}

bool setting_is_of_language(const Setting *setting) {
    bool is_of_language = is_in_group(setting, "asm");
    for (size_t id = 0; id < ISA_COUNT; id++)
        is_of_language |= is_in_group(setting, isas[id]->name);
    return is_of_language;
}

const Isa *settings_isa(const Settings *settings) {
    FREED_BY(buffer_free) Buffer word = {0};
    setting_print(setting_find("asm.dialect", NULL), settings, &word);
    return isa_of_dialect(word.data);
}

void settings_choose_isa(Settings *settings, const Isa *isa) {
    if (settings_isa(settings) != isa)
        setting_parse(setting_find("asm.dialect", NULL), isa->name, settings, NULL);
}

bool settings_have_network(const Settings *settings) {
    return strcasecmp(settings->net_topology, "none") != 0;
}

Settings settings_default(void) {
    Settings settings = {0};
    for (const Setting *setting = setting_table; setting < setting_table + setting_count; setting++)
        if (setting->kind == SETTING_REAL)
            put_real(setting, &settings, setting->initial);
        else if (setting->kind == SETTING_TEXT)
            put_text(setting, &settings, setting->initial_text);
        else
            setting_put(setting, &settings, (int64_t)setting->initial);
    return settings;
}

bool settings_equal(const Settings *a, const Settings *b) {
    for (size_t i = 0; i < setting_count; i++)
        if (setting_differs(&setting_table[i], a, b))
            return false;
    return true;
}

// Hyphens and underscores are easy to confuse, so either matches both.
static int folded(char letter) {
    return letter == '-' ? '_' : letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static bool same_word(const char *typed, const char *word) {
    for (; *typed && folded(*typed) == folded(*word); typed++)
        word++;
    return !*typed && !*word;
}

const Setting *setting_find(const char *key, Buffer *problem) {
    int initial = folded(*key);
    for (size_t i = 0; i < setting_count; i++)
        if (*setting_table[i].key == initial && same_word(key, setting_table[i].key))
            return &setting_table[i];
    if (!problem)
        return NULL;
    Suggestion nearest = suggestion_for(key);
    for (size_t i = 0; i < setting_count; i++)
        suggestion_offer(&nearest, setting_table[i].key);
    buffer_printf(problem, "unknown setting '%s'", key);
    for (const Setting *setting = setting_table; setting < setting_table + setting_count; setting++)
        if (starts_in_any_case(setting->key, key) && setting->key[strlen(key)] == '.') {
            buffer_printf(problem, "; it is a group, with keys such as '%s'", setting->key);
            return NULL;
        }
    if (nearest.best[0])
        buffer_printf(problem, "; the nearest is '%s'", nearest.best);
    return NULL;
}

// Copies word number `index`; false past the last.
static bool word_at(const Setting *setting, int64_t index, char word[SUGGESTION_SIZE]) {
    const char *at = setting->words;
    for (; index > 0 && at; index--) {
        at = strchr(at, ' ');
        at = at ? at + 1 : NULL;
    }
    if (!at)
        return false;
    size_t length = strcspn(at, " ");
    memcpy(word, at, length);
    word[length] = '\0';
    return true;
}

int64_t setting_word_count(const Setting *setting) {
    char word[SUGGESTION_SIZE];
    int64_t count = 0;
    while (word_at(setting, count, word))
        count++;
    return count;
}

static bool parse_word(const Setting *setting, const char *text, int64_t *value) {
    char word[SUGGESTION_SIZE];
    for (*value = 0; word_at(setting, *value, word); ++*value)
        if (same_word(text, word))
            return true;
    *value = text_is_one_of(text, "yes|on|1");
    return setting->kind == SETTING_FLAG && (*value || text_is_one_of(text, "no|off|0"));
}

static bool parse_integer(const Setting *setting, const char *text, int64_t *value) {
    if (setting->takes_auto && same_word(text, "auto")) {
        *value = AUTO;
        return true;
    }
    return text_to_integer(text, value) && (double)*value >= setting->low &&
           (double)*value <= setting->high && *value % setting_step(setting) == 0;
}

static bool store(const Setting *setting, const char *text, Settings *settings) {
    if (setting->kind == SETTING_TEXT) {
        bool valid = *text && strlen(text) < SETTING_TEXT_SIZE && !strpbrk(text, "\n\t#\"") &&
                     (!setting->accepts || setting->accepts(text));
        if (valid)
            put_text(setting, settings, text);
        return valid;
    }
    FREED_BY(buffer_free) Buffer plain = {0};
    text_fold(&plain, text, strlen(text));
    text = plain.data;
    if (setting->kind == SETTING_REAL) {
        char *end = NULL;
        double real = strtod(text, &end);
        bool valid = end != text && !*end && real >= setting->low && real <= setting->high;
        if (valid)
            put_real(setting, settings, real);
        return valid;
    }
    int64_t value = 0;
    bool valid =
        setting->words ? parse_word(setting, text, &value) : parse_integer(setting, text, &value);
    if (valid)
        setting_put(setting, settings, value);
    return valid;
}

bool setting_parse(const Setting *setting, const char *text, Settings *settings, Buffer *problem) {
    if (store(setting, text, settings))
        return true;
    buffer_printf(problem, "%s cannot be '%s': it takes %s", setting->key, text,
                  setting->kind == SETTING_INTEGER ? "a whole number, " : "");
    setting_print_range(setting, problem);
    Suggestion nearest = suggestion_for(text);
    char word[SUGGESTION_SIZE];
    for (int64_t i = 0; word_at(setting, i, word); i++)
        suggestion_offer(&nearest, word);
    if (suggestion_likely(&nearest))
        buffer_printf(problem, "; the nearest is '%s'", nearest.best);
    return false;
}

bool settings_set(Settings *settings, const char *key, const char *text, Buffer *problem) {
    const Setting *setting = setting_find(key, problem);
    if (!setting || !setting_parse(setting, text, settings, problem))
        return false;
    setting_state(setting, settings);
    return true;
}

void setting_state(const Setting *setting, Settings *settings) {
    for (size_t i = 0; i < setting_count; i++)
        if (setting_table[i].offset == setting->offset)
            settings->stated[i] = &setting_table[i] == setting;
}

bool settings_note_given(SettingsGiven *given, const Setting *setting, const Settings *settings,
                         Buffer *problem) {
    int64_t value = given->values[setting - setting_table] = setting_get(setting, settings);
    for (size_t i = 0; i < setting_count; i++) {
        const Setting *other = &setting_table[i];
        if (other->offset != setting->offset || !given->values[i] ||
            given->values[i] == setting_get(other, settings))
            continue;
        buffer_printf(problem,
                      "%s %" PRId64 " means %s %" PRId64 ", but %s is given as %" PRId64
                      "; give only one of the two",
                      setting->key, value, other->key, setting_get(other, settings), other->key,
                      given->values[i]);
        return false;
    }
    return true;
}

bool settings_give(SettingsGiven *given, Settings *settings, const char *key, const char *text,
                   Buffer *problem) {
    return settings_set(settings, key, text, problem) &&
           settings_note_given(given, setting_find(key, NULL), settings, problem);
}

void setting_print(const Setting *setting, const Settings *settings, Buffer *out) {
    char word[SUGGESTION_SIZE];
    int64_t value = setting_get(setting, settings);
    if (setting->kind == SETTING_REAL)
        text_add_double(out, setting_get_real(setting, settings));
    else if (setting->kind == SETTING_TEXT)
        buffer_add(out, setting_get_text(setting, settings));
    else if (word_at(setting, value, word))
        buffer_add(out, word);
    else if (value == AUTO)
        buffer_add(out, "auto");
    else
        buffer_printf(out, "%" PRId64, value);
}

void setting_print_range(const Setting *setting, Buffer *out) {
    if (setting->form) {
        buffer_add(out, setting->form);
        return;
    }
    if (setting->kind == SETTING_TEXT) {
        buffer_printf(out, "one line of up to %d bytes", SETTING_TEXT_SIZE - 1);
        return;
    }
    if (!setting->words) {
        buffer_printf(out, "%.10g to %.10g%s", setting->low, setting->high,
                      setting->takes_auto ? " or auto" : "");
        if (setting->is_in_bits)
            buffer_printf(out, ", in steps of %d", LANE_BITS);
        return;
    }
    int64_t count = setting_word_count(setting);
    char word[SUGGESTION_SIZE];
    for (int64_t i = 0; word_at(setting, i, word); i++)
        buffer_printf(out, "%s%s", i == 0 ? "" : i == count - 1 ? " or " : ", ", word);
}
