// Follows types and addresses from register to register, and checks each use of a type.
#include "emu/sanitizer/mistakes.h"

enum { MOST_ARGUMENTS = 32 };

ElementType shadow_type(const Shadow *shadow, Register id) {
    Tag tag = shadow->tags[id];
    if (plan_of(shadow)->depth == DEPTH_NONE)
        return tag_type(plan_of(shadow)->first[id]);
    if (!register_is_f(id) && !register_is_v(id))
        return TYPE_INT64;
    // Half of a double is no number, and neither are two singles: show them as they were moved.
    if (tag & TAG_MISFIT)
        return tag_is_real(tag) ? (tag_type(tag) == TYPE_DOUBLE ? TYPE_FLOAT : TYPE_DOUBLE)
                                : TYPE_INT64;
    return tag_type(tag);
}

void shadow_receive(Shadow *shadow, Register id, Tag tag) {
    shadow->tags[id] = tag;
    shadow->origins[id] = 0;
}

// A fragment's arrays are assumed to hold reals of the width that loads them, and doubles where
// nothing says. The program is not to blame for that.
static bool may_be_assumed(const Shadow *shadow, Tag held, Tag wanted) {
    return plan_of(shadow)->image->inputs.count && tag_is_real(held) &&
           (tag_type(held) == TYPE_DOUBLE || tag_is_integer(wanted));
}

static void check_source(Shadow *shadow, const Core *core, Register id, Tag wanted,
                         uint32_t index) {
    Tag tag = shadow->tags[id];
    if (wanted == TAG_NONE || tag == wanted)
        return;
    if (!(tag & TAG_KNOWN)) {
        shadow->tags[id] = tag_type(wanted);
        return;
    }
    TaggedValues values = values_in(shadow, core, id);
    if (!is_reported(shadow, index, MISTAKE_TYPE) && !may_be_assumed(shadow, tag, wanted) &&
        values_are_misread(values, tag_type(wanted)))
        report_misread(shadow, index, image_register_name(core->image, id), values,
                       tag_type(wanted));
}

void sanitize_sources(Shadow *shadow, const Core *core, uint32_t index) {
    const Check *check = &shadow->checks[index];
    check_source(shadow, core, check->a, check->wants_a, index);
    check_source(shadow, core, check->b, check->wants_b, index);
}

static void check_printf(Shadow *shadow, Core *core, uint32_t index) {
    PrintfArgument arguments[MOST_ARGUMENTS];
    size_t count = core->set->printf_arguments(core, arguments, MOST_ARGUMENTS);
    for (const PrintfArgument *argument = arguments; argument < arguments + count; argument++) {
        Tag tag = type_map_at(&shadow->memory.types, argument->address, NULL);
        TaggedValues value = {(Tag)(tag & ~TAG_MISFIT), &argument->bits, .count = 1};
        if (tag == TAG_UNDECLARED)
            report_undeclared(shadow, index, "argument of printf", argument->address);
        else if (values_are_misread(value, argument->type))
            report_misread(shadow, index, "an argument of printf", value, argument->type);
    }
}

// A mask whose upper half is zero is the same either way.
static bool check_pair(Core *core, const Check *check, uint32_t index) {
    Register low = (Register)(check->pair_half - 1);
    if (image_describe(core->image, index).written == REGISTER_VM &&
        !core_scalar(core, check->pair_half) && core_scalar(core, low) <= UINT32_MAX)
        return true;
    core_fault(
        core, "move all 64 bits at once: use LD and SD, or LI and one MOVI2FP",
        "this takes %s and %s for the halves of one value, but each F register is a whole one",
        image_register_name(core->image, low), image_register_name(core->image, check->pair_half));
    return false;
}

static Tag result_tag(const Shadow *shadow, const Check *check) {
    Tag a = shadow->tags[check->a];
    if (check->result == RESULT_COPY)
        return a;
    if (check->result == RESULT_BITWISE &&
        !(tag_is_integer(a) && tag_is_integer(shadow->tags[check->b])))
        return tag_type(check->makes);
    return check->makes;
}

static Origin result_origin(const Shadow *shadow, const Check *check) {
    Origin a = shadow->origins[check->a];
    Origin b = origin_sum(shadow->origins[check->b], check->anchor);
    if (check->result == RESULT_NEW)
        return 0;
    return check->result == RESULT_DIFFERENCE ? origin_difference(a, b) : origin_sum(a, b);
}

bool sanitize_all(Shadow *shadow, Core *core, uint32_t index) {
    const Check *check = &shadow->checks[index];
    if (UNLIKELY(check->pair_half) && !check_pair(core, check, index))
        return false;
    if (UNLIKELY(check->is_printf))
        check_printf(shadow, core, index);
    if (shadow->tags[check->a] != check->wants_a || shadow->tags[check->b] != check->wants_b)
        sanitize_sources(shadow, core, index);
    if (check->kind == CHECK_ALL && register_is_r(check->written))
        shadow->origins[check->written] = result_origin(shadow, check);
    shadow->tags[check->written] = result_tag(shadow, check);
    return true;
}

// The address of a label in the program's data, as after `.word X`, points into that array.
static Origin origin_of_value(const CheckPlan *plan, uint64_t value) {
    if (!range_holds(plan->labelled, (ByteRange){value, value}) || !plan->names_data)
        return 0;
    const ImageSymbol *array = image_symbol_at(plan->image, SYMBOL_DATA, value);
    return array->address == value ? ONE_LABEL + value : 0;
}

void sanitize_moved_address(Shadow *shadow, Register id, uint64_t address, uint64_t value,
                            bool loads) {
    Spill *spill = &shadow->memory.spills[address / 4 % COUNT_OF(shadow->memory.spills)];
    if (!loads && (shadow->origins[id] || spill->address == address))
        *spill = (Spill){address, value, shadow->origins[id]};
    else if (loads && spill->address == address && spill->value == value)
        shadow->origins[id] = spill->origin;
    else if (loads)
        shadow->origins[id] = origin_of_value(plan_of(shadow), value);
}
