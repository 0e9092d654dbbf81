// Conventions are the settings that courses disagree on, as opposed to the hardware that a question
// states: the word and on/off settings, a few memory pipes, and the small overheads.
#include "emu/analysis/explain/conventions.h"

#include <strings.h>

enum { MOST_VALUES = 8, MOST_MEMORY_PIPES = 3 };

// Chance is judged within a fifth of the answer either way, and at least this many cycles.
enum { NEARBY_FRACTION = 5, LEAST_NEARBY = 10 };

// In instructions timed: a few seconds.
#define SEARCH_BUDGET 400000000ULL

typedef struct {
    const Setting *setting;
    size_t count;
    int64_t values[MOST_VALUES];
} Convention;

typedef struct {
    Retimer *retimer;
    const Settings *given;
    ARRAY(Convention) conventions; // words, then flags, then numbers
    Settings *machines;            // each preset, with what the user stated
    ARRAY(Match) candidates;
    size_t timed; // of the candidates
} Search;

static void add_value(Convention *convention, int64_t value) {
    for (size_t i = 0; i < convention->count; i++)
        if (convention->values[i] == value)
            return;
    if (convention->count < MOST_VALUES)
        convention->values[convention->count++] = value;
}

static bool is_overhead(const Setting *setting) {
    return setting->offset == offsetof(Settings, tloop) ||
           setting->offset == offsetof(Settings, transfer) ||
           setting->offset == offsetof(Settings, writeback) ||
           setting->offset == offsetof(Settings, issue_cycles);
}

// These matter to few programs, and elsewhere would only add to the matches that arise by chance.
static bool is_occasional(const Setting *setting) {
    return setting->offset == offsetof(Settings, reduction) ||
           setting->offset == offsetof(Settings, masked_elements) ||
           setting->offset == offsetof(Settings, bank_ports) ||
           setting->offset == offsetof(Settings, scalar_pipelined);
}

static bool matters_on(const Search *search, const Convention *convention, Settings machine) {
    int64_t own = setting_get(convention->setting, &machine);
    int64_t cycles = retimer_cycles(search->retimer, &machine);
    for (size_t i = 0; i < convention->count; i++) {
        setting_put(convention->setting, &machine, convention->values[i]);
        if (convention->values[i] != own && retimer_cycles(search->retimer, &machine) != cycles)
            return true;
    }
    return false;
}

// Another convention may hide its effect, so it is also tried with everything overlapping, and
// with nothing.
static bool matters(const Search *search, const Convention *convention) {
    Settings eager = *search->given;
    eager.overlap = OVERLAP_FREE;
    eager.chaining = CHAINING_FLEXIBLE;
    eager.units_mem = MOST_MEMORY_PIPES;
    Settings serial = *search->given;
    serial.overlap = OVERLAP_NONE;
    serial.scalar_cost = SCALARS_TIMED;
    return matters_on(search, convention, *search->given) ||
           matters_on(search, convention, eager) || matters_on(search, convention, serial);
}

// Most dotted word settings belong to some part other than vector timing.
static Convention convention_for(const Setting *setting, const Settings *machines) {
    Convention convention = {.setting = setting};
    bool is_timing = !strchr(setting->key, '.') || is_occasional(setting);
    for (int64_t word = 0; is_timing && word < setting_word_count(setting); word++)
        add_value(&convention, word);
    for (int64_t pipes = 1;
         setting->offset == offsetof(Settings, units_mem) && pipes <= MOST_MEMORY_PIPES; pipes++)
        add_value(&convention, pipes);
    for (size_t i = 0; is_overhead(setting) && i < preset_count; i++)
        add_value(&convention, setting_get(setting, &machines[i]));
    return convention;
}

static void list_conventions(Search *search, KeySearch *result) {
    static const SettingKind kinds[] = {SETTING_CHOICE, SETTING_FLAG, SETTING_INTEGER};
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++)
        for (size_t i = 0; i < setting_count; i++) {
            Convention convention = convention_for(&setting_table[i], search->machines);
            if (!convention.count || setting_table[i].kind != kinds[kind])
                continue;
            if (search->given->stated[i])
                array_push(&result->held, convention.setting);
            else if (!is_occasional(convention.setting) || matters(search, &convention))
                array_push(&search->conventions, convention);
        }
}

static Settings preset_as_stated(const Preset *preset, const Settings *given) {
    Settings settings = preset_settings(preset);
    for (size_t i = 0; i < setting_count; i++)
        if (given->stated[i])
            setting_copy(&setting_table[i], &settings, given);
    return settings;
}

static const Settings *machine_of(const Search *search, const Match *match) {
    return match->preset ? &search->machines[match->preset - presets] : search->given;
}

// Such a preset would repeat each of the default machine's matches.
static bool is_only_a_coprocessor(const Search *search, size_t preset) {
    for (const Setting *setting = setting_table; setting < setting_table + setting_count; setting++)
        if (strncmp(setting->key, "conv.", 5) != 0 &&
            setting->offset != offsetof(Settings, clock_mhz) &&
            setting_differs(setting, &search->machines[preset], &search->machines[0]))
            return false;
    return preset != 0;
}

// A machine that is given in bits is a real one, and no course's convention.
static bool is_hardware(const Preset *preset) {
    Settings settings;
    Diagnostics none = {0};
    machine_file_parse(preset->name, preset->text, &settings, &none);
    diagnostics_free(&none);
    for (size_t i = 0; i < setting_count; i++)
        if (setting_table[i].is_in_bits && settings.stated[i])
            return true;
    return false;
}

static bool is_alternative(const Search *search, size_t preset, const char *given_name) {
    const Settings *machine = &search->machines[preset];
    for (size_t i = 0; i < setting_count; i++)
        if (setting_is_of_language(&setting_table[i]) &&
            setting_differs(&setting_table[i], machine, search->given))
            return false;
    return !settings_equal(machine, search->given) && !is_only_a_coprocessor(search, preset) &&
           !is_hardware(&presets[preset]) && strcasecmp(presets[preset].name, given_name) != 0;
}

// Lists every way to add `more` changes from convention `first` on.
static void list_candidates(Search *search, Match partial, size_t first, size_t more) {
    if (!more) {
        array_push(&search->candidates, partial);
        return;
    }
    for (size_t index = first; index < search->conventions.count; index++) {
        const Convention *convention = &search->conventions.items[index];
        for (size_t i = 0; i < convention->count; i++) {
            Change change = {convention->setting, convention->values[i]};
            if (change.value == setting_get(change.setting, machine_of(search, &partial)))
                continue;
            Match longer = partial;
            longer.changes[longer.count++] = change;
            list_candidates(search, longer, index + 1, more - 1);
        }
    }
}

static Settings settings_of(const Search *search, const Match *match) {
    Settings settings = *machine_of(search, match);
    for (size_t i = 0; i < match->count; i++)
        setting_put(match->changes[i].setting, &settings, match->changes[i].value);
    return settings;
}

// Makes every variant that the untimed candidates need, so that the threads only read them.
static uint64_t prepare_candidates(Search *search) {
    uint64_t cost = 0;
    for (size_t i = search->timed; i < search->candidates.count; i++) {
        Settings settings = settings_of(search, &search->candidates.items[i]);
        const Variant *variant = retimer_variant(search->retimer, &settings);
        cost += variant->halts ? variant->cost : 0;
    }
    return cost;
}

static void time_candidate(void *context, size_t index) {
    Search *search = context;
    Match *candidate = &search->candidates.items[search->timed + index];
    Settings settings = settings_of(search, candidate);
    candidate->cycles = retimer_cycles(search->retimer, &settings);
}

// False, with none of them kept, if they would take too long.
static bool try_candidates(Search *search, size_t changes, const char *given_name) {
    list_candidates(search, (Match){0}, 0, changes);
    for (size_t i = 0; changes && i < preset_count; i++)
        if (is_alternative(search, i, given_name))
            list_candidates(search, (Match){&presets[i]}, 0, changes - 1);
    if (prepare_candidates(search) > SEARCH_BUDGET && changes) {
        search->candidates.count = search->timed;
        return false;
    }
    host_run_jobs(search->retimer->experiment->run.host, NULL, time_candidate, search,
                  search->candidates.count - search->timed);
    search->timed = search->candidates.count;
    return true;
}

static bool includes(const Match *larger, const Match *smaller) {
    size_t found = 0;
    for (size_t i = 0; i < larger->count && found < smaller->count; i++)
        found += larger->changes[i].setting == smaller->changes[found].setting &&
                 larger->changes[i].value == smaller->changes[found].value;
    return found == smaller->count && (!smaller->preset || smaller->preset == larger->preset);
}

static bool adds_to_a_match(const KeySearch *result, const Match *candidate) {
    array_each (match, &result->matches)
        if (includes(candidate, match))
            return true;
    return false;
}

// Lower is likelier.
static size_t rank_of(const Match *match) {
    size_t numbers = 0;
    for (size_t i = 0; i < match->count; i++)
        numbers += match->changes[i].setting->kind != SETTING_CHOICE;
    return (2 * match_changes(match) + (match->preset != NULL)) * (MOST_CHANGES + 1) + numbers;
}

static void keep_match(KeySearch *result, const Match *candidate) {
    if (adds_to_a_match(result, candidate))
        return;
    array_push(&result->matches, *candidate);
    Match *matches = result->matches.items;
    size_t at = result->matches.count - 1;
    for (; at && rank_of(&matches[at - 1]) > rank_of(candidate); at--)
        matches[at] = matches[at - 1];
    matches[at] = *candidate;
}

static void keep_matches(const Search *search, KeySearch *result) {
    array_each (candidate, &search->candidates) {
        if (candidate->cycles == NO_CYCLES)
            continue;
        if (candidate->cycles == result->answer)
            keep_match(result, candidate);
        if (!candidate->preset && (result->nearest.cycles == NO_CYCLES ||
                                   llabs(candidate->cycles - result->answer) <
                                       llabs(result->nearest.cycles - result->answer)))
            result->nearest = *candidate;
    }
}

static bool is_first_with_its_cycles(const Search *search, const Match *candidate) {
    const Match *first = search->candidates.items;
    while (first->cycles != candidate->cycles)
        first++;
    return first == candidate;
}

// The candidates are in order of their changes, so the first to give a number is its best match.
static Chance chance_near(const Search *search, int64_t answer) {
    int64_t reach = later(answer / NEARBY_FRACTION, LEAST_NEARBY);
    Chance chance = {later(answer - reach, 0),
                     answer > INT64_MAX - reach ? INT64_MAX : answer + reach};
    chance.others = chance.highest - chance.lowest;
    array_each (candidate, &search->candidates) {
        if (candidate->cycles < chance.lowest || candidate->cycles > chance.highest ||
            candidate->cycles == answer || !is_first_with_its_cycles(search, candidate))
            continue;
        size_t needed = match_changes(candidate);
        chance.others -= !needed;
        for (size_t changes = needed; needed && changes <= MOST_CHANGES; changes++)
            chance.matched[changes]++;
    }
    return chance;
}

void search_conventions(Retimer *retimer, const Settings *given, const char *given_name,
                        int64_t answer, KeySearch *result) {
    *result = (KeySearch){.answer = answer, .nearest.cycles = NO_CYCLES};
    Search search = {retimer, given, .machines = allocate(preset_count, sizeof(Settings))};
    for (size_t i = 0; i < preset_count; i++)
        search.machines[i] = preset_as_stated(&presets[i], given);
    list_conventions(&search, result);
    for (size_t changes = 0; changes <= MOST_CHANGES; changes++) {
        if (!try_candidates(&search, changes, given_name))
            break;
        result->most_changes = changes;
    }
    keep_matches(&search, result);
    result->chance = chance_near(&search, answer);
    array_free(&search.conventions);
    array_free(&search.candidates);
    free(search.machines);
}

void key_search_free(KeySearch *search) {
    array_free(&search->matches);
    array_free(&search->held);
}
