// The shadows' lifetimes, and the count of calls.
#include "emu/sanitizer/mistakes.h"

Sanitizer sanitizer_create(const Image *image, Diagnostics *diagnostics) {
    Sanitizer sanitizer = {plan_create(image), .diagnostics = diagnostics};
    if (sanitizer.plan->depth != DEPTH_NONE)
        sanitizer.windows = allocate_dense(image->code.count + 1, sizeof(SafeWindow));
    return sanitizer;
}

void sanitizer_hold(Sanitizer *sanitizer, Diagnostics *diagnostics, Holder *holder) {
    sanitizer->diagnostics = diagnostics;
    hold_items(holder, sanitizer->windows, sanitizer->plan->image->code.count + 1);
}

void shadow_start(Shadow *shadow, Sanitizer *sanitizer) {
    const CheckPlan *plan = sanitizer->plan;
    shadow->sanitizer = sanitizer;
    shadow->checks = plan->checks;
    shadow->windows = sanitizer->windows;
    memcpy(shadow->tags, plan->first, sizeof shadow->tags);
    shadow->memory.types.has_given_up = plan->declared.has_given_up;
    array_each (stretch, &plan->declared.stretches)
        array_push(&shadow->memory.types.stretches, *stretch);
    restamp(shadow);
}

void shadow_hold(Shadow *shadow, Sanitizer *sanitizer, Holder *holder) {
    shadow->sanitizer = sanitizer;
    shadow->windows = sanitizer->windows;
    hold_array(holder, &shadow->memory.types.stretches);
}

// A jump to a register returns if it lands behind a call, or behind that call's delay slot.
void sanitize_call(Shadow *shadow, const Core *core, const Operation *operation, uint32_t index) {
    Register link = image_isa(core->image)->link;
    if (operation->d == link) {
        shadow->outermost_call = shadow->open_calls++ ? shadow->outermost_call : index;
        return;
    }
    if (!shadow->open_calls)
        return;
    bool returns = operation->a == link ||
                   (core->target &&
                    image_describe_flow_after(core->image, core->target - 1).flow == FLOW_CALL);
    shadow->open_calls -= returns;
}

void sanitize_end(Shadow *shadow, bool ran_off) {
    if (ran_off && shadow->open_calls)
        report_missing_return(shadow);
}
