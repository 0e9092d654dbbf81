#include "tests/fuzz/settings.h"

#include "emu/formats/machine_file.h"
#include "isa/support/random.h"

#include <string.h>

static const char *const topologies[] = {
    "linear:1",   "linear:3",           "ring:4",       "uniring:3",  "mesh:2x2", "mesh:3x2",
    "torus:3x3",  "hypercube:3",        "kary:3:2",     "complete:4", "star:4",   "tree:7",
    "illiac:3x3", "circulant:6:1,2",    "chordal:6:3",  "barrel:4",   "omega:4",  "cube:4",
    "baseline:4", "shuffle-exchange:4", "crossbar:4",   "bus:4",      "bus:4:2",  "hypercube:1",
    "ccc:3",      "bus-tree:2:2",       "bus-grid:2x2",
};

static Random random_for(uint64_t seed, const char *key) {
    for (; *key; key++)
        seed = (seed ^ (unsigned char)*key) * 0x100000001b3U;
    return (Random){seed};
}

static int64_t random_value(const Setting *setting, Random *random) {
    if (setting->words)
        return random_between(random, 0, setting_word_count(setting) - 1);
    int64_t low = (int64_t)setting->low, high = (int64_t)setting->high;
    if (random_between(random, 0, 7) == 0)
        return high;
    return random_between(random, low, high < low + 9 ? high : low + 9);
}

static int64_t at_most(int64_t value, int64_t most) {
    return value < most ? value : most;
}

Settings random_settings(uint64_t seed) {
    static const char *const bases[] = {"pipeline", "textbook", "chimes", "cray1",
                                        "memory",   "mit",      "patt"};
    Random random = {seed};
    Buffer problem = {0};
    const char *base = bases[random_between(&random, 0, COUNT_OF(bases) - 1)];
    Settings settings = preset_settings(preset_find(base, &problem));
    int64_t rarity = 2 << random_between(&random, 0, 5);
    for (const Setting *setting = setting_table; setting < setting_table + setting_count;
         setting++) {
        Random own = random_for(seed, setting->key);
        if (setting->kind != SETTING_REAL && setting->kind != SETTING_TEXT &&
            !setting->is_in_bits && random_between(&own, 1, rarity) == 1)
            setting_put(setting, &settings, random_value(setting, &own));
    }
    if (random_between(&random, 0, 1))
        settings_set(&settings, "net.topology",
                     topologies[random_between(&random, 0, COUNT_OF(topologies) - 1)], &problem);
    settings.mvl = at_most(settings.mvl, LARGEST_RANDOM_MVL);
    settings.net_tw = at_most(settings.net_tw, 10);
    settings.net_th = at_most(settings.net_th, 50);
    buffer_free(&problem);
    return settings;
}
