#include "emu/grade/platform/platform.h"

#include "emu/grade/names/names.h"
#include "isa/support/array.h"

#include <string.h>
#include <strings.h>
#include <time.h>

const PlatformRules *rules_of(Platform platform) {
    static const PlatformRules *const rules[] = {
#define PLATFORM(NAME, name) &name##_rules,
#include "emu/grade/platform/platforms.def"
#undef PLATFORM
    };
    return rules[platform];
}

Platform platform_named(const char *name) {
    Platform platform = 0;
    while (platform < PLATFORM_COUNT && strcasecmp(rules_of(platform)->name, name) != 0 &&
           strcasecmp(rules_of(platform)->json_name, name) != 0)
        platform++;
    return platform;
}

typedef struct {
    ARRAY(Naming) taken; // in the class's order
    bool is_plausible;
} Reading;

static Reading read_as(Arena *arena, Platform platform, const Naming *namings, size_t count) {
    const PlatformRules *rules = rules_of(platform);
    Reading reading = {0};
    for (size_t i = 0; i < count; i++) {
        Naming naming = {namings[i].entry, namings[i].is_folder, {"", "", platform}};
        if (rules->read(arena, &naming))
            array_push(&reading.taken, naming);
    }
    reading.is_plausible =
        reading.taken.count &&
        (!rules->review || rules->review(arena, reading.taken.items, reading.taken.count));
    return reading;
}

// A platform's form must fit at least half of the programs. A download may have a few files added,
// as when work came by mail, and Canvas's form is common enough that a few plain names have it too.
static Platform choose_platform(const Naming *namings, size_t count) {
    FREED_BY(arena_free) Arena scratch = {0};
    size_t answers = 0;
    for (size_t i = 0; i < count; i++)
        answers += may_hold_answer(namings[i].entry) && !namings[i].is_folder;
    Platform best = PLATFORM_PLAIN;
    size_t most = 0;
    for (Platform platform = PLATFORM_PLAIN + 1; platform < PLATFORM_COUNT; platform++) {
        Reading reading = read_as(&scratch, platform, namings, count);
        if (reading.is_plausible && reading.taken.count > most &&
            2 * reading.taken.count >= answers) {
            best = platform;
            most = reading.taken.count;
        }
        array_free(&reading.taken);
    }
    return best;
}

void read_namings(Arena *arena, Platform wanted, Naming *namings, size_t count) {
    Platform platform = wanted == PLATFORM_COUNT ? choose_platform(namings, count) : wanted;
    Reading reading = read_as(arena, platform, namings, count);
    for (size_t i = 0, next = 0; i < count; i++)
        if (next < reading.taken.count && reading.taken.items[next].entry == namings[i].entry)
            namings[i] = reading.taken.items[next++];
        else
            plain_rules.read(arena, &namings[i]);
    array_free(&reading.taken);
}

Naming naming_of(Arena *arena, const char *entry, bool is_folder) {
    Naming naming = {entry, is_folder};
    read_namings(arena, PLATFORM_COUNT, &naming, 1);
    return naming;
}

size_t read_clock(const char *text, int64_t *seconds) {
    static const struct {
        size_t digits;
        int least, most;
        const char *before;
    } fields[] = {{4, 1971, 9999, ""}, {2, 1, 12, "-"},  {2, 1, 31, "-"},
                  {2, 0, 23, "- T"},   {2, 0, 59, "-:"}, {2, 0, 59, "-:"}};
    int values[] = {0, 0, 0, 23, 59, 59};
    size_t read = 0;
    const char *at = text;
    for (; read < COUNT_OF(fields) && (!read || (*at && strchr(fields[read].before, *at)));
         read++) {
        at += read > 0;
        if (digits_at(at) != fields[read].digits)
            return 0;
        values[read] = (int)strtol(at, NULL, 10);
        if (values[read] < fields[read].least || values[read] > fields[read].most)
            return 0;
        at += fields[read].digits;
    }
    struct tm clock = {.tm_year = values[0] - 1900,
                       .tm_mon = values[1] - 1,
                       .tm_mday = values[2],
                       .tm_hour = values[3],
                       .tm_min = values[4],
                       .tm_sec = values[5]};
    *seconds = timegm(&clock);
    return (read == 3 || read >= 5) && clock.tm_mday == values[2] ? (size_t)(at - text) : 0;
}
