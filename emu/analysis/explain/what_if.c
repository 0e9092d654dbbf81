#include "emu/analysis/explain/what_if.h"

#include "emu/formats/machine_file.h"
#include "isa/support/text.h"

// In instructions timed: about a second.
#define SENSITIVITY_BUDGET 200000000ULL

Settings model_settings(const Settings *given, Model model) {
    static const char *const names[] = {"chimes", "textbook", "pipeline"};
    Buffer ignored = {0};
    Settings course = preset_settings(preset_find(names[model], &ignored));
    Settings settings = *given;
    settings.overlap = course.overlap;
    settings.order = course.order;
    settings.issue_cycles = course.issue_cycles;
    settings.scalar_cost = course.scalar_cost;
    // A machine that already folds its scalars has said what they cost.
    if (model != MODEL_TEXTBOOK || given->scalar_cost != SCALARS_FOLDED)
        settings.tloop = course.tloop;
    if (model != MODEL_CHIMES)
        return settings;
    for (const Setting *setting = setting_table; setting < setting_table + setting_count; setting++)
        if (starts_with(setting->key, "latency."))
            setting_put(setting, &settings, 0);
    settings.transfer = settings.dead_time = settings.switch_time = settings.banks = 0;
    settings.writeback = course.writeback;
    settings.unit_held_until = course.unit_held_until;
    return settings;
}

static Trial try_value(Retimer *retimer, const Settings *given, const Setting *setting,
                       int64_t value) {
    Settings settings = *given;
    setting_put(setting, &settings, value);
    bool allowed =
        setting->words || ((double)value >= setting->low && (double)value <= setting->high &&
                           value % setting_step(setting) == 0);
    return (Trial){{setting, value}, allowed ? retimer_cycles(retimer, &settings) : NO_CYCLES};
}

unsigned unit_counted_by(const Setting *setting) {
    size_t prefix = strlen("units.");
    unsigned unit = strncmp(setting->key, "units.", prefix) == 0 ? 0 : UNIT_COUNT;
    while (unit < UNIT_COUNT && strcmp(setting->key + prefix, unit_name(unit)) != 0)
        unit++;
    return unit;
}

static void add_trial(Trials *trials, Trial trial) {
    if (trial.cycles != NO_CYCLES)
        array_push(trials, trial);
}

static int by_cycles(const void *left, const void *right) {
    const Trial *a = left;
    const Trial *b = right;
    return a->cycles != b->cycles ? ORDER_OF(a->cycles, b->cycles)
                                  : ORDER_OF(a->change.setting, b->change.setting);
}

void try_upgrades(Retimer *retimer, const Settings *given, const TimingSummary *summary,
                  Trials *trials) {
    if (!summary->strips)
        return;
    for (const Setting *setting = setting_table; setting < setting_table + setting_count;
         setting++) {
        unsigned unit = unit_counted_by(setting);
        if (unit == UNIT_COUNT || !summary->units[unit].busy_cycles)
            continue;
        // A memory pipe is always worth an answer; another unit only if it helps.
        Trial trial = try_value(retimer, given, setting, summary->units[unit].pipelines + 1);
        if (unit == UNIT_MEM || unit <= CLASS_STORE || trial.cycles < summary->cycles)
            add_trial(trials, trial);
    }
    if (given->chaining != CHAINING_FLEXIBLE)
        add_trial(trials,
                  try_value(retimer, given, setting_find("chaining", NULL), CHAINING_FLEXIBLE));
    const Image *image = &retimer_variant(retimer, given)->image;
    const Setting *width =
        setting_find(isa_packs_elements(image_isa(image)) ? "dlen" : "lanes", NULL);
    add_trial(trials, try_value(retimer, given, width, 2 * setting_get(width, given)));
    static const char *const array_sizes[] = {"conv.rows", "conv.cols", "conv.bandwidth"};
    for (size_t i = 0; summary->waited[WAIT_COPROCESSOR] && i < COUNT_OF(array_sizes); i++) {
        const Setting *size = setting_find(array_sizes[i], NULL);
        Trial trial = try_value(retimer, given, size, 2 * setting_get(size, given));
        if (trial.cycles < summary->cycles)
            add_trial(trials, trial);
    }
    array_sort(trials, by_cycles);
}

static bool is_vector_size(const Setting *setting) {
    return setting->offset == offsetof(Settings, mvl) ||
           setting->offset == offsetof(Settings, lanes);
}

// A number's neighbours. Sizes double and halve, and a value that is off gets a typical one.
static size_t nearby_values(const Setting *setting, int64_t value, int64_t values[2]) {
    enum { TYPICAL_BANKS = 8 };
    bool is_size = is_vector_size(setting) || setting->offset == offsetof(Settings, bank_bytes) ||
                   setting->offset == offsetof(Settings, banks);
    values[0] = !is_size ? later(value, 0) + 1 : value ? 2 * value : TYPICAL_BANKS;
    values[1] = is_size ? value / 2 : value - 1;
    return value > 0 ? 2 : 1;
}

bool try_each_setting(Retimer *retimer, const Settings *given, int64_t cycles, Trials *trials) {
    bool offloads = false;
    const Image *image = &retimer_variant(retimer, given)->image;
    for (size_t i = 0; i < image->code.count; i++)
        offloads |= image_describe(image, i).unit_class == CLASS_CONV;
    uint64_t tries = SENSITIVITY_BUDGET / later((int64_t)retimer_variant(retimer, given)->cost, 1);
    for (const Setting *setting = setting_table; setting < setting_table + setting_count;
         setting++) {
        bool is_unused = starts_with(setting->key, "net.") && !settings_have_network(given);
        is_unused |= starts_with(setting->key, "conv.") && !offloads;
        is_unused |= setting->offset == offsetof(Settings, mvl) && !image_isa(image)->names_mvl;
        // Sizes are tried under the key that suits the set.
        is_unused |=
            is_vector_size(setting) && setting->is_in_bits != isa_packs_elements(image_isa(image));
        if (setting->kind == SETTING_REAL || setting->kind == SETTING_TEXT || is_unused ||
            setting_is_of_language(setting) || setting->offset == offsetof(Settings, memory_bytes))
            continue;
        int64_t own = setting_get(setting, given);
        int64_t numbers[2] = {0};
        size_t count = setting->words ? (size_t)setting_word_count(setting)
                                      : nearby_values(setting, own, numbers);
        for (size_t i = 0; i < count; i++) {
            int64_t value = setting->words ? (int64_t)i : numbers[i];
            if (value == own)
                continue;
            if (!tries--)
                return false;
            Trial trial = try_value(retimer, given, setting, value);
            if (trial.cycles != cycles)
                add_trial(trials, trial);
        }
    }
    return true;
}
