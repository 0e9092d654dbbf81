// For a set that puns types: the type to show each result as. Nothing is checked against it.
#include "emu/sanitizer/plan.h"

static bool holds_reals(Register id) {
    return register_is_f(id) || register_is_v(id);
}

static bool moves_bits(const Description *instruction) {
    return instruction->values.makes == VALUE_BITS && instruction->writes[0].bits != 1 &&
           instruction->values.result != RESULT_BITWISE;
}

// While the plan is made, TAG_KNOWN marks a type that is more than a guess.
static Tag borrowed(Tag other, const Description *instruction) {
    return (other & TAG_KNOWN) && type_size(tag_type(other)) == type_size(instruction->type)
               ? other
               : instruction->type;
}

// The source whose elements a move or permutation hands on.
static Register moved_source(const Description *instruction) {
    return instruction->access           ? REGISTER_R0
           : holds_reals(instruction->a) ? instruction->a
                                         : instruction->b;
}

// What is loaded or copied has no type of its own, and takes that of its next use in the text.
static void borrow_from_uses(CheckPlan *plan, const Description *code) {
    Tag *next_use = plan->first;
    for (size_t i = plan->image->code.count; i--;) {
        const Description *instruction = &code[i];
        Register written = instruction->written;
        Tag made = moves_bits(instruction) ? borrowed(next_use[written], instruction)
                   : instruction->values.makes < VALUE_SUFFIX ? tag_of(instruction->values.makes)
                                                              : instruction->type;
        plan->checks[i].makes = holds_reals(written) ? made : TAG_INTEGER;
        for (size_t k = 0; k < instruction->writes[0].count; k++)
            next_use[written + k] = tag_type(made);
        if (holds_reals(written) && moves_bits(instruction))
            next_use[moved_source(instruction)] = made;
        for (size_t place = READ_A; instruction->values.reads < VALUE_SUFFIX && place <= READ_C;
             place++)
            next_use[instruction->reads[place].first] = tag_of(instruction->values.reads);
    }
}

// Failing that, a copy takes the type that its source last had in the text.
static void borrow_from_sources(CheckPlan *plan, const Description *code) {
    Tag latest[REGISTER_COUNT] = {0};
    for (size_t i = 0; i < plan->image->code.count; i++) {
        Tag *made = &plan->checks[i].makes;
        if (!(*made & TAG_KNOWN) && moves_bits(&code[i]))
            *made = borrowed(latest[moved_source(&code[i])], &code[i]);
        latest[code[i].written] = *made;
    }
}

static void note_first_spans(CheckPlan *plan, const RegisterSpan *spans, size_t count) {
    for (const RegisterSpan *span = spans; span < spans + count; span++)
        if (register_is_v(span->first) && !plan->first_spans[span->first - REGISTER_V0].count)
            plan->first_spans[span->first - REGISTER_V0] = *span;
}

// No tag is followed as it runs: the core remembers each V register's writer, and a float is boxed.
void plan_shown_types(CheckPlan *plan) {
    Description *code = image_describe_all(plan->image);
    borrow_from_uses(plan, code);
    borrow_from_sources(plan, code);
    for (size_t i = 0; i < plan->image->code.count; i++) {
        plan->checks[i] = (Check){.written = REGISTER_SINK,
                                  .wants_a = TAG_INTEGER,
                                  .wants_b = TAG_INTEGER,
                                  .makes = tag_type(plan->checks[i].makes)};
        note_first_spans(plan, code[i].reads, MOST_READS);
        note_first_spans(plan, code[i].writes, MOST_WRITES);
    }
    free(code);
    array_each (input, &plan->image->inputs)
        plan->first[input->target] = input->pattern.type;
    memset(plan->first, TAG_INTEGER, REGISTER_F0);
}
