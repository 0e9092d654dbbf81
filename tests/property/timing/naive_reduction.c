// Each of a reduction's operations tries one cycle after another, and counts the values there are.
#include "tests/property/timing/naive_model.h"

// What lies past the length of an operand's latest writer follows at a group a cycle.
static bool has_arrived(const Model *model, uint32_t place, int64_t cycle) {
    const Timed *now = model->now;
    // Packed elements come a group at a time.
    uint32_t first = place / now->width * now->width;
    for (uint32_t i = first; model->items && i < first + now->width && i < now->count; i++)
        if (!bits_exist(model, i, cycle))
            return false;
    if (model->items)
        return true;
    uint32_t group = group_holding(model, place);
    for (size_t i = 0; model->now->reads[i]; i++) {
        const Timed *producer = producer_of(model, model->now->reads[i]);
        if (register_has_elements(model->now->reads[i]) && producer && is_vector(producer) &&
            group * model->settings->lanes >= producer->executed->length &&
            cycle < producer->times.first_result + group)
            return false;
    }
    return element_exists(model, place, cycle);
}

// Whether operation number `done` may go, when the earlier ones went at `issues`.
static bool operation_may_go(const Model *model, const int64_t *issues, uint32_t done,
                             int64_t cycle) {
    const Timed *now = model->now;
    uint32_t values = 0;
    while (values < now->count && has_arrived(model, values, cycle))
        values++;
    // A packed reduction starts from a value of its own.
    values += model->items != NULL;
    int64_t this_cycle = 0;
    uint32_t finished = 0;
    for (uint32_t i = 0; i < done; i++) {
        this_cycle += issues[i] == cycle;
        finished += issues[i] + now->latency <= cycle;
    }
    bool has_room = model->settings->reduction == REDUCTION_SERIAL || now->is_ordered
                        ? finished == done && !this_cycle
                        : this_cycle < now->width;
    return has_room && values + finished >= 2 * done + (now->count > 1 || model->items ? 2 : 1);
}

void place_operations(const Model *model) {
    Timed *now = model->now;
    int64_t issues[MOST_ITEMS] = {0};
    int64_t cycle = now->times.start;
    for (uint32_t done = 0; done < later(now->count - !model->items, 1); done++) {
        while (!operation_may_go(model, issues, done, cycle))
            cycle++;
        issues[done] = cycle;
    }
    now->times.last_issue = cycle;
    now->times.last_result = cycle + now->latency;
}
