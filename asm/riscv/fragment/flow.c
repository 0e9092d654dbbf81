#include "asm/riscv/fragment/flow.h"

#include "isa/riscv/code.h"
#include "isa/riscv/names.h"

__extension__ typedef unsigned __int128 RegisterSet;

// `call` and `tail` are an auipc and a jalr, and go to one place as surely as jal does.
static void resolve_far_jump(const Image *image, size_t index, Description *jump) {
    const Instruction *own = &image->code.items[index];
    if (!index || own->opcode != RV_jalr || own[-1].opcode != RV_auipc || own[-1].d != own->a)
        return;
    uint64_t address = (uint64_t)own[-1].constant + (uint64_t)own->constant;
    jump->has_target = riscv_code_index(image, address, &jump->target);
}

// Linux's calls that end a program, and RARS's.
static bool exits(const Flow *flow, size_t index) {
    const Instruction *code = flow->image->code.items;
    if (code[index].opcode != RV_ecall)
        return false;
    while (index-- && flow->described[index].flow == FLOW_NEXT) {
        int64_t call = code[index].constant;
        if (flow->described[index].written == X_A7)
            return call == 10 || call == 17 || call == 93 || call == 94;
    }
    return true;
}

static bool falls_through(const Flow *flow, size_t index) {
    return riscv_falls_through(&flow->image->code.items[index]) && !exits(flow, index);
}

// Successor 0 is the target and 1 the next instruction. Returns the code's size for none.
static size_t successor(const Flow *flow, size_t index, unsigned which) {
    const Description *instruction = &flow->described[index];
    size_t none = flow->image->code.count;
    if (which == 0)
        return instruction->has_target && !instruction->service ? instruction->target : none;
    return falls_through(flow, index) ? index + 1 : none;
}

static bool *find_leaders(const Flow *flow) {
    size_t count = flow->image->code.count;
    bool *leads = arena_allocate(flow->arena, count + 1);
    leads[flow->image->entry] = leads[count] = true;
    for (size_t i = 0; i < count; i++) {
        leads[successor(flow, i, 0)] = true;
        leads[i + 1] |= flow->described[i].flow != FLOW_NEXT;
    }
    return leads;
}

static uint32_t end_of_block(const bool *leads, uint32_t first) {
    uint32_t end = first + 1;
    while (!leads[end])
        end++;
    return end;
}

static void find_blocks(Flow *flow) {
    size_t count = flow->image->code.count;
    bool *leads = find_leaders(flow);
    uint8_t *visits = arena_allocate(flow->arena, count + 1);
    ARRAY(uint32_t) path = {0}, finished = {0};
    visits[count] = 1;
    if (!visits[flow->image->entry]++)
        arena_push(flow->arena, &path, flow->image->entry);
    while (path.count) {
        uint32_t first = *array_last(&path);
        if (visits[first] > 2) {
            arena_push(flow->arena, &finished, path.items[--path.count]);
            continue;
        }
        size_t next = successor(flow, end_of_block(leads, first) - 1, visits[first]++ - 1U);
        if (!visits[next]) {
            visits[next] = 1;
            arena_push(flow->arena, &path, (uint32_t)next);
        }
    }
    int32_t *block_at = arena_allocate(flow->arena, (count + 1) * sizeof *block_at);
    block_at[count] = NO_BLOCK;
    while (finished.count) {
        uint32_t first = finished.items[--finished.count];
        block_at[first] = (int32_t)flow->blocks.count;
        arena_push(flow->arena, &flow->blocks, (FlowBlock){first, end_of_block(leads, first)});
    }
    array_each (block, &flow->blocks)
        for (unsigned which = 0; which < 2; which++)
            block->next[which] = block_at[successor(flow, block->end - 1, which)];
}

static bool ends_in_call(const Flow *flow, const FlowBlock *block) {
    return flow->described[block->end - 1].flow == FLOW_CALL;
}

// A callee's return does not count.
static bool entry_returns(const Flow *flow) {
    bool *is_own = arena_allocate(flow->arena, flow->blocks.count + 1);
    bool returns = false;
    is_own[0] = true;
    for (size_t i = 0; i < flow->blocks.count; i++) {
        const FlowBlock *block = &flow->blocks.items[i];
        const Description *last = &flow->described[block->end - 1];
        if (!is_own[i])
            continue;
        returns |= last->flow == FLOW_INDIRECT && last->a == X_RA;
        for (unsigned which = ends_in_call(flow, block); which < 2; which++)
            if (block->next[which] != NO_BLOCK)
                is_own[block->next[which]] = true;
    }
    return returns;
}

Flow riscv_find_flow(const Image *image, Arena *arena) {
    Flow flow = {image, arena, image_describe_all(image)};
    for (size_t i = 0; i < image->code.count; i++)
        resolve_far_jump(image, i, &flow.described[i]);
    find_blocks(&flow);
    flow.returns = entry_returns(&flow);
    return flow;
}

// A loop is its header and all that can come round to it. In reverse postorder those follow it.
static void find_loop_body(const Flow *flow, int32_t header, bool *is_inside) {
    int32_t count = (int32_t)flow->blocks.count;
    memset(is_inside, 0, flow->blocks.count);
    for (bool grew = true; grew;) {
        grew = false;
        for (int32_t i = count - 1; i >= header; i--) {
            const FlowBlock *block = &flow->blocks.items[i];
            for (unsigned which = ends_in_call(flow, block); which < 2 && !is_inside[i]; which++) {
                int32_t next = block->next[which];
                grew |= is_inside[i] = next == header || (next > header && is_inside[next]);
            }
        }
    }
}

static void mark_loop(Flow *flow, const bool *is_inside) {
    for (size_t i = 0; i < flow->blocks.count; i++) {
        FlowBlock *block = &flow->blocks.items[i];
        if (!is_inside[i])
            continue;
        block->depth++;
        const Description *last = &flow->described[block->end - 1];
        for (unsigned which = 0; which < 2; which++)
            block->leaves_loop |=
                last->flow == FLOW_BRANCH && falls_through(flow, block->end - 1) &&
                (block->next[which] == NO_BLOCK || !is_inside[block->next[which]]);
    }
}

static RegisterSet set_of(RegisterSpan span) {
    return (((RegisterSet)1 << span.count) - 1) << span.first;
}

static RegisterSet written_by(const Description *instruction) {
    return set_of(instruction->writes[0]) | set_of(instruction->writes[1]);
}

// Saving a register does not use it, nor does clearing one with itself.
static bool ignores_its_sources(const Instruction *own, const Description *instruction) {
    static const uint16_t clearing[] = {RV_xor,     RV_sub,      RV_vxor_vv,
                                        RV_vsub_vv, RV_vmxor_mm, RV_vmxnor_mm};
    for (size_t i = 0; i < COUNT_OF(clearing); i++)
        if (own->opcode == clearing[i])
            return own->a == own->b;
    return instruction->access == ACCESS_STORE && !instruction->is_vector && instruction->a == X_SP;
}

static RegisterSet note_unset_reads(Flow *flow, const FlowBlock *block, RegisterSet written) {
    for (uint32_t i = block->first; i < block->end; i++) {
        const Description *instruction = &flow->described[i];
        if (!ignores_its_sources(&flow->image->code.items[i], instruction))
            for (const RegisterSpan *read = instruction->reads;
                 read < instruction->reads + MOST_READS; read++)
                if (read->count && read->first < REGISTER_VM && !(written & set_of(*read)) &&
                    !flow->unset[read->first].count)
                    flow->unset[read->first] = *read;
        written |= written_by(instruction);
    }
    return written;
}

// Each block is seen once, so a loop's later writes do not excuse a read in its first round.
static void find_unset_reads(Flow *flow) {
    RegisterSet anywhere = 0;
    array_each (block, &flow->blocks)
        for (uint32_t i = block->first; i < block->end; i++)
            anywhere |= written_by(&flow->described[i]);
    RegisterSet *written = arena_allocate(flow->arena, (flow->blocks.count + 1) * sizeof *written);
    written[0] = set_of((RegisterSpan){REGISTER_R0, X_GP + 1});
    for (size_t i = 0; i < flow->blocks.count; i++) {
        const FlowBlock *block = &flow->blocks.items[i];
        RegisterSet after = note_unset_reads(flow, block, written[i]);
        if (block->next[0] != NO_BLOCK)
            written[block->next[0]] |= after;
        if (block->next[1] != NO_BLOCK)
            written[block->next[1]] |= ends_in_call(flow, block) ? after | anywhere : after;
    }
}

void riscv_find_loops(Flow *flow) {
    bool *is_header = arena_allocate(flow->arena, flow->blocks.count + 1);
    bool *is_inside = arena_allocate(flow->arena, flow->blocks.count + 1);
    for (int32_t i = 0; i < (int32_t)flow->blocks.count; i++) {
        const FlowBlock *block = &flow->blocks.items[i];
        for (unsigned which = ends_in_call(flow, block); which < 2; which++)
            if (block->next[which] != NO_BLOCK && block->next[which] <= i)
                is_header[block->next[which]] = true;
    }
    for (int32_t i = 0; i < (int32_t)flow->blocks.count; i++)
        if (is_header[i]) {
            find_loop_body(flow, i, is_inside);
            mark_loop(flow, is_inside);
        }
    find_unset_reads(flow);
}
