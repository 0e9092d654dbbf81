#include "emu/timing/reduction.h"

#include "emu/timing/banks.h"
#include "emu/timing/itemised.h"
#include "emu/timing/rare_rules.h"

// Times here are cycles after the reduction's start.

static int64_t first_result_of(const Timing *timing, Register id) {
    return cycle_of(timing->settings->chaining == CHAINING_NONE
                        ? timing->rare->registers[id].first_result
                        : timing->ready[FOR_VECTORS + id]);
}

// The cycle from which a register's group exists. Those past its latest writer's length are taken
// to keep that writer's pace, which no older one can be behind unless it slipped.
static int64_t written_at(const Timing *timing, Register id, size_t group) {
    int64_t at_pace = first_result_of(timing, id) + (int64_t)group;
    const Itemised *itemised = timing->itemised;
    if (itemised)
        return later(itemised_written_at(itemised, id, group),
                     group < itemised_groups_written(itemised, id) ? 0 : at_pace);
    return later(at_pace, timing->banks ? banks_written_at(timing->banks, id, group) : 0);
}

// Elements arrive in order. Returns how many there are.
static size_t list_arrivals(const Timing *timing, const TimedInstruction *instruction,
                            const Effect *effect, int64_t start, int64_t *arrivals) {
    size_t count = 0;
    int64_t arrival = 0;
    for (uint32_t element = 0; element < effect->length; element++) {
        if (!works_on(instruction, effect, element))
            continue;
        size_t group = element / (uint32_t)timing->settings->lanes;
        for (size_t i = 0; i < instruction->vector_count; i++)
            if (written_by_vector(timing, instruction->vectors[i]))
                arrival =
                    later(arrival, written_at(timing, instruction->vectors[i], group) - start);
        arrivals[count++] = arrival;
    }
    return count;
}

// Arrivals and results are both in rising order, so each operation takes the two earliest values
// by merging them.
int64_t reduction_last_operation(Adder adder, const int64_t *arrivals, size_t count,
                                 int64_t *issues) {
    int64_t latency = adder.latency;
    size_t width = adder.is_serial ? 1 : adder.width;
    int64_t gap = adder.is_serial ? later(latency, 1) : 1;
    size_t arrived = 0;
    size_t reused = 0;
    int64_t issue = arrivals[0];
    for (size_t done = 0; done + 1 < count; done++) {
        for (int operand = 0; operand < 2; operand++) {
            bool takes_result =
                reused < done && (arrived == count || issues[reused] + latency < arrivals[arrived]);
            issue = later(issue, takes_result ? issues[reused++] + latency : arrivals[arrived++]);
        }
        if (done >= width)
            issue = later(issue, issues[done - width] + gap);
        issues[done] = issue;
    }
    return issue;
}

// How many groups are there at the start, less one, when all keep a pace of one a cycle.
static int64_t lead_of(const Timing *timing, const TimedInstruction *instruction,
                       const Effect *effect, int64_t start) {
    int64_t first = start - effect->length;
    for (size_t i = 0; i < instruction->vector_count; i++)
        if (written_by_vector(timing, instruction->vectors[i]))
            first = later(first, first_result_of(timing, instruction->vectors[i]));
    return start - first;
}

Moment reduction_last_issue(Timing *timing, const TimedInstruction *instruction,
                            const Effect *effect, Moment start) {
    int64_t lead = lead_of(timing, instruction, effect, cycle_of(start));
    if (timing->banks || timing->itemised || timing->reduction.length != effect->length ||
        timing->reduction.lead != lead) {
        size_t mvl = (size_t)timing->settings->mvl;
        if (!timing->reduction.times)
            timing->reduction.times = allocate(2 * mvl, sizeof(int64_t));
        int64_t *arrivals = timing->reduction.times;
        size_t count = list_arrivals(timing, instruction, effect, cycle_of(start), arrivals);
        timing->reduction.length = effect->length;
        timing->reduction.lead = lead;
        Adder adder = {cycle_of(instruction->latency), (size_t)timing->settings->lanes,
                       timing->settings->reduction == REDUCTION_SERIAL};
        timing->reduction.cycles = reduction_last_operation(adder, arrivals, count, arrivals + mvl);
    }
    return start + timing->reduction.cycles * ONE_CYCLE;
}
