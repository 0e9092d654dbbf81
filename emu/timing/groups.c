#include "emu/timing/groups.h"

#include "emu/timing/itemised.h"
#include "emu/timing/packed.h"

static void add_group(GroupRuns *runs, uint32_t item, uint32_t width, int64_t issue,
                      int64_t result) {
    GroupRun *run = runs->count ? array_last(runs) : NULL;
    bool keeps_latency = run && result - issue == run->result - run->issue;
    if (keeps_latency && run->count == 1) {
        run->width = item - run->item;
        run->pace = issue - run->issue;
    }
    if (keeps_latency && item == run->item + run->count * run->width &&
        issue == run->issue + run->count * run->pace)
        run->count++;
    else
        array_push(runs, (GroupRun){item, 1, width, issue, result, 1, 1, 1, 1});
}

static bool add_round(GroupRun *run, const GroupRun *next) {
    if (next->count != run->count || next->width != run->width || next->pace != run->pace ||
        next->result - next->issue != run->result - run->issue)
        return false;
    if (run->rounds == 1) {
        run->span = next->item - run->item;
        run->period = next->issue - run->issue;
    }
    bool follows = next->item == run->item + run->rounds * run->span &&
                   next->issue == run->issue + run->rounds * run->period;
    run->rounds += follows;
    return follows;
}

static void fold_rounds(GroupRuns *runs) {
    size_t kept = 0;
    array_each (run, runs)
        if (!kept || !add_round(&runs->items[kept - 1], run))
            runs->items[kept++] = *run;
    runs->count = kept;
}

static void list_packed(const Packed *packed, GroupRuns *runs) {
    GroupCycles cycles = packed_group_cycles(packed);
    uint32_t group = 0;
    array_each (slice, &packed->footprint.slices)
        if (slice->group == group) {
            add_group(runs, slice->from, packed->footprint.items_per_group, cycles.issues[group],
                      cycles.results[group]);
            group++;
        }
}

void timing_list_groups(const Timing *timing, const TimedInstruction *instruction,
                        const Schedule *schedule, GroupRuns *runs) {
    uint32_t lanes = (uint32_t)timing->settings->lanes;
    uint32_t count = schedule->groups;
    runs->count = 0;
    if (schedule->kind != SCHEDULED_VECTOR || schedule->reduces)
        return;
    if (timing->packed) {
        list_packed(timing->packed, runs);
    } else if (timing->itemised && instruction->access != ACCESS_STREAM) {
        const PlacedGroup *placed = timing->itemised->placed;
        for (uint32_t i = 0; i < count; i++)
            add_group(runs, placed[i].first, lanes, placed[i].issue, placed[i].result);
    } else if (schedule->last_issue - schedule->start >= count) {
        const int64_t *issues = timing->banks->issues;
        for (uint32_t i = 0; i < count; i++)
            add_group(runs, i * lanes, lanes, issues[i],
                      issues[i] + schedule->first_result - schedule->start);
    } else {
        array_push(
            runs, (GroupRun){0, count, lanes, schedule->start, schedule->first_result, 1, 1, 1, 1});
    }
    fold_rounds(runs);
}
