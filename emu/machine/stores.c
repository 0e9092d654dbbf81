#include "emu/machine/stores.h"

void report_store(const Node *node, uint32_t instruction, uint64_t address, uint64_t size) {
    const RunOptions *options = node->options;
    if (options->store_listener)
        options->store_listener(options->store_context, node->id, instruction, address, size);
}

void report_stores(const Node *node, const Event *event) {
    const Step *step = &node->steps[event->instruction];
    if (event->low > event->high || step->timed.access == ACCESS_LOAD)
        return;
    // A scalar access leaves the previous vector's addresses in the effect.
    const uint64_t *addresses = event->length ? event->effect->addresses : NULL;
    if (!addresses) {
        report_store(node, event->instruction, event->low, event->high - event->low + 1);
        return;
    }
    Description store =
        image_describe_in(node->core.image, event->instruction, event->effect->mode);
    uint64_t size = (uint64_t)store.item_size * (store.fields ? store.fields : 1);
    for (uint32_t i = 0; i < event->length; i++)
        if (!event->effect->active || mask_has(event->effect->active, i))
            report_store(node, event->instruction, addresses[i], size);
}
