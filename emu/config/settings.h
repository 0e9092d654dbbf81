// The machine as the simulator sees it: a plain struct with one field for each row of settings.def.
#pragma once

#include "emu/config/conv_settings.h"
#include "emu/config/net_settings.h"
#include "isa/support/buffer.h"

#include <stdbool.h>
#include <stdint.h>

enum { CHAINING_NONE, CHAINING_FLEXIBLE, CHAINING_SLOT };
enum { OVERLAP_NONE, OVERLAP_CONVOY, OVERLAP_FREE };
enum { ORDER_IN_ORDER, ORDER_PER_UNIT, ORDER_SUMMED };
enum { HELD_UNTIL_LAST_ISSUE, HELD_UNTIL_DONE };
enum { MASKED_TIMED, MASKED_SKIPPED };
enum { REDUCTION_PIPELINED, REDUCTION_SERIAL };
enum { PORTS_SHARED, PORTS_READ_WRITE, PORTS_PER_PIPELINE };
enum { SHORT_STRIP_FIRST, SHORT_STRIP_LAST };
enum { SCALARS_TIMED, SCALARS_FOLDED };
enum { OFFSETS_COUNT_INSTRUCTIONS, OFFSETS_COUNT_LINES };
enum { DIVISION_TRUNCATES, DIVISION_FLOORS };
enum { AUTO = -1, SETTING_TEXT_SIZE = 256, MOST_SETTINGS = 128 };
enum { LANE_BITS = 64 };

typedef struct {
#define INTEGER(field, ...) int64_t field;
#define REAL(field, ...) double field;
#define CHOICE(field, ...) int64_t field;
#define FLAG(field, ...) int64_t field;
#define TEXT(field, ...) char field[SETTING_TEXT_SIZE];
#define AUTOMATIC INTEGER
#define LIST TEXT
#define IN_BITS(...)
#include "emu/config/settings.def"
#undef AUTOMATIC
#undef LIST
#undef IN_BITS
#undef INTEGER
#undef REAL
#undef CHOICE
#undef FLAG
#undef TEXT
    // For each row: the user gave its value, where a preset or a default did not.
    bool stated[MOST_SETTINGS];
} Settings;

typedef enum {
    SETTING_INTEGER,
    SETTING_REAL,
    SETTING_CHOICE,
    SETTING_FLAG,
    SETTING_TEXT
} SettingKind;

typedef struct {
    const char *key;
    SettingKind kind;
    bool zero_is_off; // and so is not the least amount
    bool takes_auto;
    bool is_in_bits; // it shares an earlier row's field, and counts LANE_BITS for each of its units
    size_t offset;
    double initial, low, high;
    const char *words; // of a choice or flag, separated by spaces
    const char *meaning;
    const char *initial_text;
    bool (*accepts)(const char *text); // NULL for any text
    const char *form;                  // of what it accepts
} Setting;

extern const Setting setting_table[];
extern const size_t setting_count;

Settings settings_default(void);
bool settings_equal(const Settings *a, const Settings *b);
// Keys ignore letter case. On failure `problem`, unless it is NULL, names the nearest valid key.
const Setting *setting_find(const char *key, Buffer *problem);
// Parses and stores a value. On failure `problem` says what the setting accepts.
bool setting_parse(const Setting *setting, const char *text, Settings *settings, Buffer *problem);
// setting_find, then setting_parse. The value counts as stated.
bool settings_set(Settings *settings, const char *key, const char *text, Buffer *problem);

// What one file or command line has set so far. Begin with it zeroed.
typedef struct {
    int64_t values[MOST_SETTINGS];
} SettingsGiven;

// Call after each value is stored. False, and `problem` says why, if it contradicts what the same
// source gave under the field's other key.
bool settings_note_given(SettingsGiven *given, const Setting *setting, const Settings *settings,
                         Buffer *problem);
// settings_set, then settings_note_given.
bool settings_give(SettingsGiven *given, Settings *settings, const char *key, const char *text,
                   Buffer *problem);
// Marks the value as the user's, under this key alone.
void setting_state(const Setting *setting, Settings *settings);
// The distance between neighbouring whole values.
static inline int64_t setting_step(const Setting *setting) {
    return setting->is_in_bits ? LANE_BITS : 1;
}

// The field of any setting that is not REAL or TEXT.
int64_t setting_get(const Setting *setting, const Settings *settings);
void setting_put(const Setting *setting, Settings *settings, int64_t value);
double setting_get_real(const Setting *setting, const Settings *settings);
const char *setting_get_text(const Setting *setting, const Settings *settings);
void setting_copy(const Setting *setting, Settings *to, const Settings *from);
bool setting_differs(const Setting *setting, const Settings *a, const Settings *b);
// Whether it says what a source means, and so changes values and not only cycles.
bool setting_is_of_language(const Setting *setting);
// The instruction set that asm.dialect stands for.
const struct Isa *settings_isa(const Settings *settings);
void settings_choose_isa(Settings *settings, const struct Isa *isa);
// Whether net.topology names a network.
bool settings_have_network(const Settings *settings);
// How many words a choice or flag has.
int64_t setting_word_count(const Setting *setting);
// The value, written as setting_parse reads it.
void setting_print(const Setting *setting, const Settings *settings, Buffer *out);
// "1 to 16", "none, flexible or slot".
void setting_print_range(const Setting *setting, Buffer *out);
