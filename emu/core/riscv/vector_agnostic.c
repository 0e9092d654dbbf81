// Runs the vector instructions that may read or leave agnostic elements, and warns where one of
// those decides what the program stores, an address or a scalar.
//
// Compilers compute on such elements freely, and throw the results away. So an instruction that
// reads one runs on the registers' twins too (vector_twins.h), which needs no rule for what each
// instruction passes on. Memory has no twin, so a value is not followed through it.
#include "emu/core/riscv/vector_twins.h"
#include "emu/core/riscv/vector_unit.h"

#include "isa/riscv/names.h"

#include <stdio.h>

// An instruction in a mode in which it is legal.
typedef struct {
    uint64_t constant; // its Operation's
    uint8_t mode;
    bool leaves_nothing;
    uint8_t unit_class;
    uint32_t touched; // a bit for each register
    RvGroups groups;
} Plan;

enum { REMEMBERED_PLANS = 128, MOST_PARTS = 10 };

struct RvAgnostic {
    RvTwins twins;
    Plan plans[REMEMBERED_PLANS];
};

// One run of an instruction.
typedef struct {
    Core *core;
    const Operation *operation;
    const Plan *plan;
    RvTwins *twins;
    RvOperands operands;
    // What it reads: v0, vs2 and vs1 if it has them, and then what it stores or keeps of vd.
    RvPart parts[MOST_PARTS];
    size_t part_count;
} Run;

void riscv_hold_agnostic(Core *core, Holder *holder) {
    struct RvVectorUnit *unit = core->riscv.unit;
    if (hold_items(holder, unit->agnostic, 1))
        hold_aligned(holder, unit->agnostic->twins.vectors, riscv_file_bytes(core));
}

bool riscv_leaves_nothing_agnostic(const Instruction *instruction, uint8_t mode) {
    const RvRow *row = riscv_row(instruction);
    RvGroups groups = riscv_groups(instruction, mode);
    if (!groups.vd.count || groups.vd.width == WIDTH_WHOLE || row->unit_class == CLASS_STORE)
        return true;
    bool may_shorten = row->shape == RV_UNIT_STRIDE && instruction->b;
    return groups.vd.width < WIDTH_BIT && groups.vd.multiplier >= 0 && !groups.reads_v0 &&
           !(groups.traits & PACKS) && !may_shorten;
}

static uint32_t registers_of(RvGroup group) {
    return (uint32_t)mask_first(group.count) << group.first;
}

// False, with the fault set, if the instruction is illegal.
static bool make_plan(Core *core, const Operation *operation, Plan *plan) {
    Instruction instruction =
        riscv_instruction_of(operation->opcode, (uint32_t)operation->constant);
    uint8_t mode = core->effect.mode;
    FREED_BY(buffer_free) Buffer why = {0};
    if (!riscv_is_legal(&instruction, mode, &why)) {
        riscv_refuse(core, "%s", why.data);
        return false;
    }
    // Whole registers are moved whatever vtype is.
    uint8_t legal_mode = mode == MODE_ILLEGAL ? MODE_E64_M1 : mode;
    RvGroups groups = riscv_groups(&instruction, legal_mode);
    *plan = (Plan){.constant = operation->constant,
                   .mode = mode,
                   .leaves_nothing = riscv_leaves_nothing_agnostic(&instruction, legal_mode),
                   .unit_class = riscv_row(&instruction)->unit_class,
                   .touched = registers_of(groups.vd) | registers_of(groups.vs2) |
                              registers_of(groups.vs1) | groups.reads_v0,
                   .groups = groups};
    return true;
}

static bool is_one_of(const Run *run, RvOpcode one, RvOpcode other) {
    return run->operation->opcode == one || run->operation->opcode == other;
}

// vslideup leaves the elements below its offset as they are.
static uint32_t skipped_elements(const Run *run) {
    return is_one_of(run, RV_vslideup_vx, RV_vslideup_vi)
               ? at_most(run->operands.scalar, run->operands.length)
               : 0;
}

// Unless `lines_up`, its elements go to other places, and the mask says nothing about them.
static void add_part(Run *run, RvGroup group, uint32_t count, bool lines_up) {
    bool is_one = is_one_element(group);
    bool obeys_mask = lines_up && run->plan->groups.is_masked && !is_one;
    if (group.count)
        run->parts[run->part_count++] =
            (RvPart){group.first, (uint8_t)group.bits, is_one ? 1 : count,
                     obeys_mask ? run->operands.mask : NULL};
}

static void add_vs2(Run *run) {
    const RvGroups *groups = &run->plan->groups;
    uint32_t length = run->operands.length;
    uint32_t vlmax = run->core->riscv.vlmax;
    uint32_t offset = at_most(run->operands.scalar, vlmax);
    if (is_one_of(run, RV_vslidedown_vx, RV_vslidedown_vi))
        add_part(run, groups->vs2, at_most(length + offset, vlmax), false);
    else if (groups->traits & READS_ANYWHERE)
        add_part(run, groups->vs2, groups->vs1.count ? vlmax : at_most(offset + 1, vlmax), false);
    else
        add_part(run, groups->vs2, length - skipped_elements(run),
                 !(groups->traits & STANDS_APART) &&
                     !is_one_of(run, RV_vslide1down_vx, RV_vfslide1down_vf));
}

static RvGroup field_of(const RvGroups *groups, unsigned field) {
    RvGroup group = groups->vd;
    group.count = (uint8_t)(group.multiplier > 0 ? 1 << group.multiplier : 1);
    group.first += field * group.count;
    return group;
}

static void list_parts(Run *run) {
    const Plan *plan = run->plan;
    const RvGroups *groups = &plan->groups;
    uint32_t length = run->operands.length;
    run->part_count = 0;
    if (groups->reads_v0)
        run->parts[run->part_count++] = (RvPart){.bits = 1, .count = length};
    add_vs2(run);
    add_part(run, groups->vs1, length, true);
    if (run->operation->opcode == RV_vsm_v) {
        run->parts[run->part_count++] = (RvPart){groups->vd.first, 8, (length + 7) / 8, NULL};
        return;
    }
    bool reads_vd = groups->traits & READS_VD || plan->unit_class == CLASS_STORE;
    for (unsigned field = 0; reads_vd && field < groups->fields; field++)
        add_part(run, field_of(groups, field), length, true);
}

static bool sources_are_sure(const Run *run) {
    for (size_t i = 0; i < run->part_count; i++)
        if (!twins_are_sure(run->core, run->twins, run->parts[i]))
            return false;
    return true;
}

// The part that has the first element that differs, or NULL.
static const RvPart *find_use(const Run *run, uint32_t *element, RvCause *cause) {
    for (const RvPart *part = run->parts; part < run->parts + run->part_count; part++) {
        if (twins_are_sure(run->core, run->twins, *part))
            continue;
        uint32_t start = part->count == run->operands.length ? run->operands.start : 0;
        *element = twins_find(run->core, run->twins, *part, start, cause);
        if (*element < part->count)
            return part;
    }
    return NULL;
}

// Whether a load or store would do something else on the twins.
static bool check_access(const Run *run) {
    uint32_t element = 0;
    RvCause cause = {0};
    const RvPart *part = find_use(run, &element, &cause);
    if (!part || core_has_warned(run->core, riscv_index_of(run->operation)))
        return part != NULL;
    const RvGroups *groups = &run->plan->groups;
    const RvPart *indices = run->parts + groups->reads_v0;
    char use[64];
    snprintf(use, sizeof use, "%s %s %u of v%u",
             part < indices                         ? "is masked by"
             : part == indices && groups->vs2.count ? "takes an address from"
                                                    : "stores",
             run->operation->opcode == RV_vsm_v ? "byte" : "element", (unsigned)element,
             part->first);
    riscv_warn_of_agnostic(run->core, run->operation, use, cause);
    return true;
}

// Returns its scalar result, if it has one.
static uint64_t run_on_twins(const Run *run) {
    Core *core = run->core;
    RiscvRegisters *own = &core->riscv;
    uint8_t *vectors = own->vectors;
    uint8_t fflags = own->fflags;
    bool vxsat = own->vxsat;
    uint64_t flops = core->flops;
    own->vectors = run->twins->vectors;
    (void)run->operation->run(core, run->operation);
    own->vectors = vectors;
    own->fflags = fflags;
    own->vxsat = vxsat;
    own->vstart = run->operands.start;
    own->scalars[REGISTER_VLR] = run->operands.length;
    core->flops = flops;
    return own->scalars[run->operation->d];
}

static Outcome give_scalar(const Run *run) {
    Core *core = run->core;
    const Operation *operation = run->operation;
    uint32_t element = 0;
    RvCause cause = {0};
    if (operation->d == REGISTER_SINK || core_has_warned(core, riscv_index_of(operation)) ||
        !find_use(run, &element, &cause))
        return operation->run(core, operation);
    uint64_t twin = run_on_twins(run);
    Outcome outcome = operation->run(core, operation);
    char use[32];
    snprintf(use, sizeof use, "sets %s", riscv_register_name(operation->d));
    if (outcome != OUTCOME_FAULTED && twin != core->riscv.scalars[operation->d])
        riscv_warn_of_agnostic(core, operation, use, cause);
    return outcome;
}

// How many bits of each field come before its tail. A load may just have shortened vl.
static uint32_t body_bits(const Run *run) {
    const RvGroups *groups = &run->plan->groups;
    uint32_t length = (uint32_t)run->core->riscv.scalars[REGISTER_VLR];
    if (groups->traits & PACKS)
        length = mask_count(riscv_bits_of(run->operands.vs1), length);
    if (run->operation->opcode == RV_vlm_v)
        length = (length + 7) / 8 * 8;
    return (is_one_element(groups->vd) ? 1 : length) * groups->vd.bits;
}

// After it has run. `body` is NULL unless it ran on the twins too.
static void note_result(const Run *run, const RvCause *body) {
    Core *core = run->core;
    const RvGroups *groups = &run->plan->groups;
    RvCause own = {riscv_index_of(run->operation), (uint8_t)groups->vd.bits, false};
    const RvCause *tail =
        groups->vd.width == WIDTH_BIT || core->riscv.vtype & VTYPE_TAIL_AGNOSTIC ? &own : NULL;
    uint32_t total = body_bits(run);
    for (unsigned field = 0; field < groups->fields; field++) {
        RvGroup group = field_of(groups, field);
        uint32_t left = total;
        for (unsigned number = group.first; number < group.first + group.count; number++) {
            uint32_t written = at_most(left, core->riscv.vlenb * 8);
            left -= written;
            if (body)
                twins_compare(core, run->twins, number, written, *body, tail);
            else
                twins_agree(core, run->twins, number, written, tail);
        }
    }
}

static bool masks_result(const Run *run) {
    return run->plan->groups.is_masked && !is_one_element(run->plan->groups.vd);
}

static bool leaves_inactive(const Run *run) {
    return masks_result(run) && run->core->riscv.vtype & VTYPE_MASK_AGNOSTIC &&
           mask_find(run->operands.mask, run->operands.length, false) < run->operands.length;
}

// The elements of a field, before its tail, that may stay as they were.
static RvPart kept_part(const Run *run, unsigned field) {
    RvGroup group = field_of(&run->plan->groups, field);
    uint32_t count = masks_result(run)       ? run->operands.length
                     : is_one_element(group) ? 0
                                             : skipped_elements(run);
    return (RvPart){group.first, (uint8_t)group.bits, count, NULL};
}

static bool result_is_sure(const Run *run) {
    for (unsigned field = 0; field < run->plan->groups.fields; field++)
        if (!twins_are_sure(run->core, run->twins, kept_part(run, field)))
            return false;
    return !run->operands.start && !leaves_inactive(run) && sources_are_sure(run);
}

// What to blame if the result differs before its tail.
static RvCause cause_of_result(const Run *run) {
    uint8_t bits = (uint8_t)run->plan->groups.vd.bits;
    RvCause cause = {riscv_index_of(run->operation), bits, true};
    uint32_t element = 0;
    const RvPart *part = find_use(run, &element, &cause);
    if (part && (cause.bits >= part->bits || bits == 1))
        cause.bits = bits;
    if (part || leaves_inactive(run))
        return cause;
    for (unsigned field = 0; field < run->plan->groups.fields; field++) {
        RvPart kept = kept_part(run, field);
        kept.count = run->operands.start ? run->operands.length : kept.count;
        if (!is_one_element(run->plan->groups.vd) &&
            twins_find(run->core, run->twins, kept, 0, &cause) < kept.count)
            break;
    }
    return cause;
}

// The mask is the real one, which is still as it was.
static void fill_inactive(const Run *run) {
    const RvGroups *groups = &run->plan->groups;
    RvOperands body = run->operands;
    uint32_t skipped = skipped_elements(run);
    body.start = body.start > skipped ? body.start : skipped;
    body.mask = NULL;
    for (unsigned field = 0; field < groups->fields; field++) {
        uint8_t *twin =
            run->twins->vectors + (size_t)field_of(groups, field).first * run->core->riscv.vlenb;
        for (uint32_t first = 0; first < body.length; first += MASK_WORD_BITS) {
            uint64_t inactive =
                riscv_active_bits(&body, first) & ~run->operands.mask[first / MASK_WORD_BITS];
            for (; inactive; inactive &= inactive - 1)
                riscv_put(twin, groups->vd.bits, first + (size_t)__builtin_ctzll(inactive),
                          UINT64_MAX);
        }
    }
}

static Outcome give_vector(const Run *run) {
    RvCause cause = {0};
    bool uses_twins = !result_is_sure(run);
    if (uses_twins) {
        twins_prepare(run->core, run->twins, run->plan->touched);
        // One warning is enough, and the twins' addresses could be anywhere.
        uses_twins = run->plan->unit_class != CLASS_LOAD || !check_access(run);
    }
    if (uses_twins) {
        cause = cause_of_result(run);
        (void)run_on_twins(run);
        if (leaves_inactive(run))
            fill_inactive(run);
    }
    Outcome outcome = run->operation->run(run->core, run->operation);
    if (outcome < OUTCOME_HALTED)
        note_result(run, uses_twins ? &cause : NULL);
    return outcome;
}

// A whole-register store is how compilers spill, so it is no use, and what comes back is trusted.
static Outcome move_whole(Core *core, const Operation *operation, const Plan *plan,
                          RvTwins *twins) {
    const RvGroups *groups = &plan->groups;
    if (groups->vs2.count && !core->riscv.vstart)
        for (unsigned i = 0; i < groups->vd.count; i++)
            twins_copy(core, twins, groups->vd.first + i, groups->vs2.first + i);
    else if (plan->unit_class != CLASS_STORE)
        core->riscv.agnostic &= ~registers_of(groups->vd);
    return operation->run(core, operation);
}

// To keep less than a register on the stack, a compiler stores all that the type could hold.
static bool is_small_spill(const Run *run) {
    const RiscvRegisters *own = &run->core->riscv;
    RvGroup stored = run->plan->groups.vd;
    return run->plan->unit_class == CLASS_STORE && !run->operands.mask &&
           run->operation->b == REGISTER_R0 && (stored.multiplier < 0 || stored.bits == 1) &&
           run->operands.length == own->vlmax &&
           own->scalars[run->operation->a] >= own->scalars[X_SP];
}

static Outcome follow(Core *core, const Operation *operation, const Plan *plan, RvTwins *twins) {
    if (plan->groups.vd.width == WIDTH_WHOLE)
        return move_whole(core, operation, plan, twins);
    Run run;
    run.core = core;
    run.operation = operation;
    run.plan = plan;
    run.twins = twins;
    run.operands = riscv_begin(core, operation);
    // Then nothing is written, not even the tail.
    if (plan->groups.vd.count && run.operands.start >= run.operands.length)
        return operation->run(core, operation);
    list_parts(&run);
    if (plan->groups.vd.count && plan->unit_class != CLASS_STORE)
        return give_vector(&run);
    if (sources_are_sure(&run) || is_small_spill(&run))
        return operation->run(core, operation);
    twins_prepare(core, twins, plan->touched);
    if (!plan->groups.vd.count)
        return give_scalar(&run);
    (void)check_access(&run);
    return operation->run(core, operation);
}

Outcome riscv_vector_with_care(Core *core, const Operation *operation) {
    RiscvRegisters *own = &core->riscv;
    if (UNLIKELY(!own->unit->agnostic))
        own->unit->agnostic = allocate(1, sizeof *own->unit->agnostic);
    Plan *plan = &own->unit->agnostic->plans[riscv_index_of(operation) % REMEMBERED_PLANS];
    if (UNLIKELY(plan->constant != operation->constant || plan->mode != core->effect.mode) &&
        !make_plan(core, operation, plan))
        return OUTCOME_FAULTED;
    if (plan->leaves_nothing && !(own->agnostic & plan->touched) &&
        own->scalars[REGISTER_VLR] == own->vlmax)
        return operation->run(core, operation);
    return follow(core, operation, plan, &own->unit->agnostic->twins);
}
