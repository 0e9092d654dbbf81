// The registers as the window opens, and every write to them within it.
#include "emu/web/run_data.h"

#include <inttypes.h>
#include <math.h>

// Most values in a course's programs are, and printf would take longer over them than the run did.
static bool is_short_and_whole(double real) {
    return real == floor(real) && real < 1e6 && (real <= -1 ? real > -1e6 : !signbit(real));
}

static void add_value(Buffer *out, ElementType type, Register id, uint64_t bits) {
    double real = element_as_real(type, bits);
    if (id == REGISTER_VM)
        buffer_add_char(out, bits ? '1' : '0');
    else if (type_is_real(type) && is_short_and_whole(real))
        json_add_integer(out, (int64_t)real);
    else if (type_is_real(type) && isfinite(real))
        buffer_printf(out, "%.6g", real);
    else
        element_print(out, type, bits);
}

// Whether the fragment was given an array in this register, whose address is written in hex.
static bool points_to_array(const Image *image, Register id) {
    array_each (input, &image->inputs) {
        if (input->target != id)
            continue;
        array_each (array, &image->inputs)
            if (array->size && strcmp(array->name, input->name) == 0)
                return true;
    }
    return false;
}

static void add_write(const RunPage *page, json_t *rows, const RegisterWrite *write) {
    bool has_writer = write->event != NO_EVENT;
    json_t *row = add_row(rows, write->node, has_writer ? (int64_t)write->event : -1, write->id,
                          write->item < 0 ? -1 : shown_index(page, write->node, write->event),
                          write->item, write->last, write->is_packed);
    bool is_address = register_is_r(write->id) && points_to_array(page->image, write->id);
    Buffer values = {0};
    for (uint32_t i = 0; i < write->count; i++) {
        buffer_add(&values, i ? " " : "");
        buffer_add(&values, write->masked_off >> i & 1 ? "~" : "");
        if (is_address)
            buffer_printf(&values, "0x%" PRIx64, write->bits[i]);
        else
            add_value(&values, item_handled_as(write->type), write->id, write->bits[i]);
    }
    json_array_append_new(row, text_value(buffer_text(&values)));
    buffer_free(&values);
}

// VM and VLR are listed only by programs that set them, and a generated loop's counters never.
static void find_used(const RunPage *page, bool *used) {
    array_each (event, &page->shown.events) {
        Description use = image_describe(page->image, event->instruction);
        if (!page->image->code.items[event->instruction].untimed)
            used[use.a] = used[use.b] = used[use.c] = used[use.stored] = used[use.written] = true;
    }
    for (size_t i = 0; i < page->image->code.count; i++) {
        Description instruction = image_describe(page->image, i);
        used[REGISTER_VM] |= instruction_writes(&instruction, REGISTER_VM);
        used[REGISTER_VLR] |= instruction_writes(&instruction, REGISTER_VLR);
    }
    used[REGISTER_R0] = false;
}

void put_registers(const RunPage *page) {
    const Window *window = page->window;
    json_t *rows =
        put_rows(page->data, "writes", "node event register writer item last packed values");
    bool used[REGISTER_COUNT] = {false};
    find_used(page, used);
    for (size_t node = 0; node < extent_size(window->choice.nodes); node++)
        for (size_t id = 0; id < REGISTER_SINK; id++)
            if (used[id])
                add_write(page, rows, &window->nodes[node].before[id]);
    array_each (sight, &window->sights)
        if (sight->kind == SIGHT_WRITE && used[sight->write.id])
            add_write(page, rows, &sight->write);
}
