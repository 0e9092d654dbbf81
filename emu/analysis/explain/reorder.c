// Moves one instruction at a time, as far as its dependences let it, and keeps each move that
// helps. It renames no register, so it may miss a better order.
#include "emu/analysis/explain/reorder.h"

#include "emu/analysis/convoys.h"

enum { LONGEST_BLOCK = 48 };

typedef struct {
    const Image *image;
    size_t begin, count;
    bool depends[LONGEST_BLOCK][LONGEST_BLOCK];
} Block;

// Nothing may cross a place where control arrives or leaves.
static bool *find_boundaries(const Image *image) {
    bool *boundary = allocate(image->code.count + 1, sizeof *boundary);
    for (size_t i = 0; i < image->code.count; i++) {
        Description instruction = image_describe(image, i);
        bool is_fixed =
            instruction.flow != FLOW_NEXT || instruction.service || instruction.has_hidden_effects;
        boundary[i] |= is_fixed;
        boundary[i + 1] |= is_fixed;
        if (image->code.items[i].delayed)
            boundary[i + 2] = true;
        if (instruction.has_target)
            boundary[instruction.target] = true;
    }
    uint32_t index = 0;
    array_each (symbol, &image->symbols)
        if (symbol->kind == SYMBOL_CODE && image_code_index(image, symbol->address, &index))
            boundary[index] = true;
    boundary[0] = boundary[image->code.count] = true;
    return boundary;
}

static void choose_block(Block *block, const Trace *trace) {
    const Image *image = block->image;
    uint64_t *work = allocate(image->code.count, sizeof *work);
    size_t busiest = 0;
    array_each (event, &trace->events)
        if ((work[event->instruction] += 1 + event->length) > work[busiest])
            busiest = event->instruction;
    bool *boundary = find_boundaries(image);
    for (block->begin = busiest;
         !boundary[block->begin] && busiest - block->begin < LONGEST_BLOCK / 2;)
        block->begin--;
    for (block->count = 1; !boundary[block->begin + block->count] && block->count < LONGEST_BLOCK;)
        block->count++;
    free(boundary);
    free(work);
}

static bool writes_what_other_uses(const Description *writer, const Description *other) {
    for (const RegisterSpan *span = writer->writes; span < writer->writes + MOST_WRITES; span++)
        for (Register id = span->first; id != span->first + span->count; id++)
            if (instruction_reads(other, id) || instruction_writes(other, id))
                return true;
    return false;
}

// A stream's sources are not in the trace, so it is taken to touch everything.
static bool share_memory(const Image *image, const Event *a, const Event *b) {
    if (!a->accesses || !b->accesses)
        return false;
    Description first = image_describe(image, a->instruction);
    Description second = image_describe(image, b->instruction);
    if (first.access == ACCESS_STREAM || second.access == ACCESS_STREAM)
        return true;
    return (first.unit_class == CLASS_STORE || second.unit_class == CLASS_STORE) &&
           a->low <= b->high && b->low <= a->high;
}

static void find_dependences(Block *block, const Trace *trace) {
    Description code[LONGEST_BLOCK];
    for (size_t i = 0; i < block->count; i++)
        code[i] = image_describe(block->image, block->begin + i);
    for (size_t i = 0; i < block->count; i++)
        for (size_t j = 0; j < block->count; j++)
            block->depends[i][j] = writes_what_other_uses(&code[i], &code[j]) ||
                                   writes_what_other_uses(&code[j], &code[i]);
    // The block is straight, so the events just before one of its instructions are its earlier
    // ones.
    array_each (event, &trace->events) {
        size_t at = event->instruction - block->begin;
        // In another mode it has other registers, so it stays where it is.
        bool is_unusual = event->schedule.kind == SCHEDULED_VECTOR &&
                          event->schedule.mode != block->image->code.items[event->instruction].mode;
        for (size_t other = 0; at < block->count && is_unusual && other < block->count; other++)
            block->depends[other][at] = block->depends[at][other] = true;
        for (size_t earlier = 0; at < block->count && event->accesses && earlier < at; earlier++)
            if (event - trace->events.items >= (ptrdiff_t)(at - earlier) &&
                share_memory(block->image, event - (at - earlier), event))
                block->depends[earlier][at] = block->depends[at][earlier] = true;
    }
}

typedef struct {
    const Block *block;
    const Settings *settings;
    const RunOptions *options;
    Image trial; // the image, with code of its own
    size_t runs_left;
    int64_t cycles;
    uint8_t order[LONGEST_BLOCK];
} Climb;

static int64_t time_order(Climb *climb, const uint8_t *order) {
    const Block *block = climb->block;
    for (size_t i = 0; i < block->count; i++)
        climb->trial.code.items[block->begin + i] =
            block->image->code.items[block->begin + order[i]];
    climb->runs_left--;
    return image_cycles(&climb->trial, climb->settings, climb->options);
}

// Slides the instruction at `from` one place after another. Returns whether that gained anything.
static bool slide(Climb *climb, size_t from, int direction) {
    const Block *block = climb->block;
    uint8_t order[LONGEST_BLOCK];
    memcpy(order, climb->order, sizeof order);
    uint8_t moving = order[from];
    bool gained = false;
    for (size_t at = from, next = from + (size_t)direction;
         next < block->count && !block->depends[moving][order[next]] && climb->runs_left;
         at = next, next += (size_t)direction) {
        order[at] = order[next];
        order[next] = moving;
        int64_t cycles = time_order(climb, order);
        if (cycles != NO_CYCLES && cycles < climb->cycles) {
            climb->cycles = cycles;
            memcpy(climb->order, order, sizeof order);
            gained = true;
        }
    }
    return gained;
}

Reordering find_reordering(const Image *image, const Settings *settings, const RunOptions *options,
                           const Trace *trace, int64_t cycles, size_t most_runs) {
    Reordering result = {.cycles = cycles};
    if (!trace->events.count)
        return result;
    Block block = {.image = image};
    choose_block(&block, trace);
    find_dependences(&block, trace);
    Climb climb = {&block, settings, options, *image, most_runs, cycles};
    size_t size = image->code.count * sizeof(Instruction);
    climb.trial.code.items = memcpy(allocate(size, 1), image->code.items, size);
    for (size_t i = 0; i < block.count; i++)
        climb.order[i] = (uint8_t)i;
    for (bool gained = true; gained;) {
        gained = false;
        for (size_t at = 0; at < block.count; at++)
            if (!image->code.items[block.begin + climb.order[at]].untimed)
                gained |= slide(&climb, at, -1) || slide(&climb, at, 1);
    }
    free(climb.trial.code.items);
    result.cycles = climb.cycles;
    for (size_t i = 0; climb.cycles < cycles && i < block.count; i++)
        array_push(&result.order, (uint32_t)(block.begin + climb.order[i]));
    return result;
}
