// Moves one instruction at a time, as far as its dependences let it, and keeps each move that
// helps.
#include "emu/analysis/reorder.h"

#include "emu/analysis/convoys.h"

enum { LONGEST_BLOCK = 48 };

typedef struct {
    const Image *image;
    size_t begin, count;
    bool depends[LONGEST_BLOCK][LONGEST_BLOCK];
} Block;

static bool is_fixed(const Instruction *instruction) {
    return instruction_info(instruction)->unit_class == CLASS_BRANCH ||
           instruction_leaves_core(instruction) ||
           (instruction->opcode >= OP_HALT && instruction->opcode < OP_MTVL);
}

// Nothing may cross a place where control arrives or leaves.
static bool *find_boundaries(const Image *image) {
    bool *boundary = allocate(image->code.count + 1, sizeof *boundary);
    for (size_t i = 0; i < image->code.count; i++) {
        const Instruction *instruction = &image->code.items[i];
        boundary[i] |= is_fixed(instruction);
        boundary[i + 1] |= is_fixed(instruction);
        if (instruction->delayed)
            boundary[i + 2] = true;
        if (info_has_operand(instruction_info(instruction), OPERAND_TARGET))
            boundary[instruction->constant] = true;
    }
    array_each (symbol, &image->symbols)
        if (symbol->kind == SYMBOL_CODE)
            boundary[(symbol->address - image->code_address) / CODE_STEP] = true;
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

static bool writes_what_other_uses(const Instruction *writer, const Instruction *other) {
    const Register written[] = {instruction_registers(writer).written, REGISTER_VLR};
    for (size_t i = 0; i < COUNT_OF(written); i++)
        if (instruction_writes(writer, written[i]) &&
            (instruction_reads(other, written[i]) || instruction_writes(other, written[i])))
            return true;
    return false;
}

// A stream's sources are not in the trace, so it is taken to touch everything.
static bool share_memory(const Image *image, const Event *a, const Event *b) {
    const Instruction *first = &image->code.items[a->instruction];
    const Instruction *second = &image->code.items[b->instruction];
    if (!a->accesses || !b->accesses)
        return false;
    if (instruction_is_stream(first) || instruction_is_stream(second))
        return true;
    return (instruction_info(first)->unit_class == CLASS_STORE ||
            instruction_info(second)->unit_class == CLASS_STORE) &&
           a->low <= b->high && b->low <= a->high;
}

static void find_dependences(Block *block, const Trace *trace) {
    const Instruction *code = &block->image->code.items[block->begin];
    for (size_t i = 0; i < block->count; i++)
        for (size_t j = 0; j < block->count; j++)
            block->depends[i][j] = writes_what_other_uses(&code[i], &code[j]) ||
                                   writes_what_other_uses(&code[j], &code[i]);
    // The block is straight, so the events just before one of its instructions are its earlier
    // ones.
    array_each (event, &trace->events) {
        size_t at = event->instruction - block->begin;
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
