#include "emu/sanitizer/plan.h"

typedef uint32_t Registers; // a bit for each R register

static Registers bit_of(Register id) {
    return register_is_r(id) && id != REGISTER_R0 ? 1U << id : 0;
}

static Tag tag_for(ValueKind kind, const Description *instruction) {
    if (kind > VALUE_SUFFIX)
        return TAG_NONE;
    return tag_of(kind == VALUE_SUFFIX ? instruction->type : (ElementType)kind);
}

static bool holds_values(Register id) {
    return id != REGISTER_R0 && id < REGISTER_VM;
}

// An R register is an integer among any operands: a count, a node, or a number to convert.
static Tag wanted_in(Register id, Tag reads) {
    return !holds_values(id) || (register_is_r(id) && reads) ? TAG_INTEGER : reads;
}

// A copy's source is `a`. A constant or a converted integer is no copy, but a new value.
static void describe_copy(Check *check, const Description *instruction) {
    if (check->a == REGISTER_R0)
        check->a = check->b;
    check->b = REGISTER_R0;
    check->wants_a = TAG_NONE;
    check->wants_b = TAG_INTEGER;
    if (!register_is_v(check->written) || !register_is_r(check->a))
        return;
    check->result = RESULT_NEW;
    check->wants_a = TAG_INTEGER;
    check->makes = tag_of(instruction->type);
}

static Check check_for(const Image *image, const Description *code, size_t index) {
    const Description *instruction = &code[index];
    Tag reads = tag_for(instruction->values.reads, instruction);
    Check check = {
        .a = holds_values(instruction->a) ? instruction->a : REGISTER_R0,
        .b = holds_values(instruction->b) ? instruction->b : REGISTER_R0,
        .written = holds_values(instruction->written) ? instruction->written : REGISTER_SINK,
        .wants_a = wanted_in(instruction->a, reads),
        .wants_b = wanted_in(instruction->b, reads),
        .makes = register_is_r(instruction->written)
                     ? TAG_INTEGER
                     : tag_for(instruction->values.makes, instruction),
        .result = instruction->values.result,
        .is_printf = instruction->values.reads == VALUE_FORMATTED && instruction->a != REGISTER_R0,
        .anchor = constant_origin(image, code, index)};
    // A listing's inputs are invented, and books shift and mask them whatever they are.
    if (image->inputs.count && instruction->is_bitwise) {
        check.wants_a = check.wants_b = TAG_NONE;
        check.makes = tag_type(check.makes);
    }
    if (check.result == RESULT_COPY)
        describe_copy(&check, instruction);
    // DLXV saves a mask through an F register, in whatever has 8 bytes.
    if (instruction->a == REGISTER_VM && register_is_f(instruction->written)) {
        check.result = RESULT_NEW;
        check.makes = TYPE_INT64;
    }
    if (instruction->access == ACCESS_LOAD || instruction->access == ACCESS_STORE)
        check.wants_b = TAG_INTEGER; // a stride, or indices
    return check;
}

// R registers that can ever hold an address, or the bits of another type. No other needs following,
// so a loop over counters costs nothing.
typedef struct {
    Registers addresses, foreign;
} Carriers;

static Registers spread(Registers reached, const Registers *sources) {
    for (Registers before = 0; before != reached;) {
        before = reached;
        for (Register id = 1; register_is_r(id); id++)
            reached |= sources[id] & reached ? bit_of(id) : 0;
    }
    return reached;
}

static Carriers find_carriers(const CheckPlan *plan) {
    Carriers first = {0};
    Registers summed[REGISTERS_PER_FILE] = {0};
    Registers copied[REGISTERS_PER_FILE] = {0};
    for (const Check *check = plan->checks; check < plan->checks + plan->image->code.count;
         check++) {
        Registers written = bit_of(check->written);
        if (!written || check->result == RESULT_NEW)
            continue;
        bool is_carried = check->result == RESULT_CARRIED;
        first.addresses |= is_carried || check->anchor ? written : 0;
        first.foreign |= is_carried || register_is_f(check->a) ? written : 0;
        summed[check->written] |= bit_of(check->a) | bit_of(check->b);
        copied[check->written] |= check->result == RESULT_COPY ? bit_of(check->a) : 0;
    }
    return (Carriers){spread(first.addresses, summed), spread(first.foreign, copied)};
}

// As in `ADD R1,R1,R5`, where R5 is never an address: R1 stays with its array.
static bool only_advances(const Check *check, Carriers carriers) {
    return (check->result == RESULT_SUM || check->result == RESULT_DIFFERENCE) &&
           check->written == check->a && !check->anchor && !(bit_of(check->b) & carriers.addresses);
}

static void drop_idle_source(Register *id, Tag *wanted, Carriers carriers) {
    if (*wanted == TAG_NONE || (register_is_r(*id) && !(bit_of(*id) & carriers.foreign))) {
        *id = REGISTER_R0;
        *wanted = TAG_INTEGER;
    }
}

static void choose_kind(Check *check, const Description *instruction, Carriers carriers) {
    bool arrives = check->result == RESULT_CARRIED || instruction->service;
    Registers written = bit_of(check->written);
    bool follows_tag = (check->result == RESULT_COPY || check->result == RESULT_BITWISE) &&
                       (!written || (written & carriers.foreign));
    bool follows_address = (written & carriers.addresses) && !only_advances(check, carriers);
    if (check->is_printf || (!arrives && (follows_tag || follows_address))) {
        check->kind = CHECK_ALL;
        return;
    }
    drop_idle_source(&check->a, &check->wants_a, carriers);
    drop_idle_source(&check->b, &check->wants_b, carriers);
    // What is loaded or received gets its tag when it arrives.
    if (check->result == RESULT_CARRIED || (written && !(written & carriers.foreign)))
        check->written = REGISTER_SINK;
    check->result = RESULT_NEW;
    if (check->pair_half)
        check->kind = CHECK_ALL;
    else if (check->a || check->b || check->written != REGISTER_SINK)
        check->kind = CHECK_TAGS;
}

// Until it is written, a register is best shown as what the program first uses it for.
static void guess_first_tags(CheckPlan *plan) {
    for (size_t i = plan->image->code.count; i--;) {
        const Check *check = &plan->checks[i];
        if (check->makes && check->result != RESULT_COPY)
            plan->first[check->written] = tag_type(check->makes);
        if (check->wants_a)
            plan->first[check->a] = tag_type(check->wants_a);
        if (check->wants_b)
            plan->first[check->b] = tag_type(check->wants_b);
    }
    array_each (input, &plan->image->inputs)
        plan->first[input->target] = tag_of(input->pattern.type);
    memset(plan->first, TAG_INTEGER, REGISTER_F0);
}

CheckPlan *plan_create(const Image *image) {
    CheckPlan *plan = allocate(1, sizeof *plan);
    plan->image = image;
    plan->checks = allocate_dense(image->code.count + 1, sizeof(Check));
    const Isa *isa = image_isa(image);
    plan->depth = isa->memory_count ? DEPTH_NONE : isa->puns_types ? DEPTH_BOUNDS : DEPTH_FULL;
    map_declared_data(plan);
    if (plan->depth != DEPTH_FULL) {
        memset(plan->first, (int)isa->usual_type, sizeof plan->first);
        if (plan->depth == DEPTH_BOUNDS)
            plan_shown_types(plan);
        return plan;
    }
    Description *code = image_describe_all(image);
    for (size_t i = 0; i < image->code.count; i++) {
        plan->checks[i] = check_for(image, code, i);
        plan->names_data |= plan->checks[i].anchor != 0;
    }
    plan->stack_pointers = find_stack_pointers(plan, code);
    guess_first_tags(plan);
    if (isa->pairs_registers)
        mark_register_pairs(plan, code);
    Carriers carriers = find_carriers(plan);
    for (size_t i = 0; i < image->code.count; i++)
        choose_kind(&plan->checks[i], &code[i], carriers);
    free(code);
    return plan;
}

void plan_destroy(CheckPlan *plan) {
    type_map_free(&plan->declared);
    free(plan->checks);
    free(plan);
}
