// Each element asks every older access whether it has the bank, and which row it left open.
#include "tests/property/timing/naive_model.h"

bool uses_banks(const Model *model, const Timed *timed) {
    return model->settings->banks && is_vector(timed) && timed->unit_class <= CLASS_STORE;
}

static uint64_t word_of(const Model *model, const Timed *timed, uint32_t place) {
    return timed->executed->addresses[timed->places->elements[place]] / (uint64_t)model->word_bytes;
}

static bool is_same_bank(const Model *model, const Timed *other, uint32_t its, uint32_t place) {
    uint64_t banks = (uint64_t)model->settings->banks;
    return word_of(model, other, its) % banks == word_of(model, model->now, place) % banks;
}

static bool shares_port(const Model *model, const Timed *other) {
    const Timed *now = model->now;
    switch (model->settings->bank_ports) {
    case PORTS_READ_WRITE: return other->unit_class == now->unit_class;
    case PORTS_PER_PIPELINE: return other->unit == now->unit && other->pipeline == now->pipeline;
    default: return true;
    }
}

static uint32_t accesses_made(const Model *model, const Timed *other, uint32_t place) {
    return !uses_banks(model, other) ? 0 : other == model->now ? place : other->count;
}

static bool row_is_open(const Model *model, uint32_t place) {
    uint64_t row_span = (uint64_t)(model->settings->banks * model->settings->bank_row_words);
    bool is_open = false;
    for (const Timed *other = model->first; row_span && other <= model->now; other++)
        for (uint32_t i = 0; i < accesses_made(model, other, place); i++)
            if (is_same_bank(model, other, i, place))
                is_open = word_of(model, other, i) / row_span ==
                          word_of(model, model->now, place) / row_span;
    return is_open;
}

static bool bank_is_free(const Model *model, uint32_t place, int64_t cycle, int64_t busy) {
    for (const Timed *other = model->first; other <= model->now; other++)
        for (uint32_t i = 0; i < accesses_made(model, other, place); i++)
            if (cycle < other->places->bank_freed[i] &&
                other->places->bank_taken[i] < cycle + busy && shares_port(model, other) &&
                is_same_bank(model, other, i, place))
                return false;
    return true;
}

int64_t take_banks(const Model *model, uint32_t from, uint32_t to, int64_t *cycle) {
    const Settings *settings = model->settings;
    Timed *now = model->now;
    int64_t latency = 0;
    for (uint32_t i = from; i < to; i++) {
        if (i > from && now->places->follows_on[i] &&
            word_of(model, now, i) == word_of(model, now, i - 1))
            continue;
        int64_t limit =
            row_is_open(model, i) ? or_else(settings->bank_row_hit, INT32_MAX) : INT32_MAX;
        int64_t busy = at_most(or_else(settings->bank_busy, settings->latency_load), limit);
        while (!bank_is_free(model, i, *cycle, busy))
            ++*cycle;
        now->places->bank_taken[i] = *cycle;
        now->places->bank_freed[i] = *cycle + busy;
        latency = later(latency, at_most(now->latency, limit + settings->transfer));
    }
    return latency;
}
