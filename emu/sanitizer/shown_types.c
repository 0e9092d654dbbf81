// For a set that puns types: the type to show each result as. Nothing is checked against it.
#include "emu/sanitizer/plan.h"

// What is loaded or copied has no type of its own, and takes that of its next use in the text.
void plan_shown_types(CheckPlan *plan) {
    const Image *image = plan->image;
    Tag *next_use = plan->first;
    bool is_used[REGISTER_COUNT] = {0};
    memset(next_use, TAG_INTEGER, REGISTER_F0);
    for (size_t i = image->code.count; i--;) {
        Description instruction = image_describe(image, i);
        Register written = instruction.written;
        Check *check = &plan->checks[i];
        *check = (Check){.written = REGISTER_SINK,
                         .wants_a = TAG_INTEGER,
                         .wants_b = TAG_INTEGER,
                         .makes = TAG_INTEGER};
        if (register_is_f(written) || register_is_v(written)) {
            bool borrows = instruction.values.makes == VALUE_BITS && is_used[written] &&
                           type_size(next_use[written]) == type_size(instruction.type);
            check->makes = borrows ? next_use[written] : instruction.type;
            check->kind = instruction.access ? CHECK_NOTHING : CHECK_TAGS;
            check->written = written;
            is_used[written] = false;
        }
        for (size_t place = READ_A; instruction.values.reads < VALUE_SUFFIX && place <= READ_C;
             place++) {
            Register id = instruction.reads[place].first;
            is_used[id] = true;
            next_use[id] = register_is_r(id) ? TAG_INTEGER : instruction.values.reads;
        }
    }
    array_each (input, &image->inputs)
        plan->first[input->target] =
            register_is_r(input->target) ? TAG_INTEGER : input->pattern.type;
}
