#include "emu/timing/copy.h"

#include "emu/timing/banks.h"

static Banks *copy_banks(const Banks *banks, Copier *copier) {
    Banks *copy = copy_block(copier, banks, 1, sizeof *banks);
    size_t times = TRACKED_VECTORS * banks->groups;
    copy->written = copy_block(copier, banks->written, times, sizeof(int64_t));
    copy->touched = copy_block(copier, banks->touched, times, sizeof(int64_t));
    copy->issues = copy_block(copier, banks->issues, banks->groups, sizeof(int64_t));
    copy->free_at = copy_block(copier, banks->free_at, banks->count, sizeof(int64_t));
    copy->banks = copy_block(copier, banks->banks, banks->count, sizeof(Bank));
    for (size_t i = 0; i < banks->count; i++)
        unshare_array(copier, &copy->banks[i]);
    return copy;
}

void timing_unshare(Timing *timing, Copier *copier) {
    for (size_t unit = 0; unit < UNIT_COUNT; unit++)
        timing->queues[unit] =
            copy_block(copier, timing->queues[unit], timing->queue_depths[unit], sizeof(Moment));
    unshare_array(copier, &timing->stores_done.tree);
    unshare_array(copier, &timing->accesses_started.tree);
    if (timing->banks)
        timing->banks = copy_banks(timing->banks, copier);
}

void timing_prepare_general_rules(Timing *timing) {
    if (!timing->is_simple)
        return;
    for (size_t id = REGISTER_V0; id <= REGISTER_VM; id++)
        if (written_by_vector(timing, (Register)id))
            timing->touched[id] = plain(timing->ready[FOR_VECTORS + id]);
    for (size_t unit = 0; unit < UNIT_COUNT; unit++)
        timing->used_in_convoy[unit] = timing->full_units >> unit & 1;
}
