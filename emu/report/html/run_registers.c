// The registers as the window opens, and every write to them within it.
#include "emu/analysis/convoys.h"
#include "emu/report/html/run_data.h"

#include <inttypes.h>
#include <math.h>

// A register has no type, so its writer's is used. Loads and moves do not say what they carry.
static ElementType type_written(const Instruction *writer, Register id, uint64_t bits) {
    if (!register_is_v(id) && !register_is_f(id))
        return TYPE_INT64;
    bool is_narrow = bits == widen32(bits);
    if (!writer || instruction_is_vector(writer)) {
        ElementType type = writer ? writer->type : TYPE_DOUBLE;
        return type == TYPE_DOUBLE && is_narrow ? TYPE_INT64 : type;
    }
    switch (writer->opcode) {
    case OP_MULFI:
    case OP_DIVFI:
    case OP_DIVFU:
    case OP_CVTD2I:
    case OP_CVTF2I:
    case OP_CVTD2L:
    case OP_MVFM: return TYPE_INT64;
    default:
        return !is_narrow ? TYPE_DOUBLE
               : isnormal(as_float(bits)) || isinf(as_float(bits)) || bits == float_bits(NAN)
                   ? TYPE_FLOAT
                   : TYPE_INT64;
    }
}

static void add_value(Buffer *out, const Instruction *writer, Register id, uint64_t bits) {
    ElementType type = type_written(writer, id, bits);
    double real = type == TYPE_DOUBLE ? as_double(bits) : as_float(bits);
    if (id == REGISTER_VM)
        buffer_add_char(out, bits ? '1' : '0');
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
    const Instruction *writer = has_writer ? &page->image->code.items[write->instruction] : NULL;
    json_t *row = add_row(rows, write->node, has_writer ? (int64_t)write->event : -1, write->id,
                          write->length, write->first, write->last);
    bool is_address = register_is_r(write->id) && points_to_array(page->image, write->id);
    Buffer values = {0};
    for (uint32_t i = 0; i < write->count; i++) {
        buffer_add(&values, i ? " " : "");
        buffer_add(&values, write->masked_off >> i & 1 ? "~" : "");
        if (is_address)
            buffer_printf(&values, "0x%" PRIx64, write->bits[i]);
        else
            add_value(&values, writer, write->id, write->bits[i]);
    }
    json_array_append_new(row, text_value(buffer_text(&values)));
    buffer_free(&values);
}

// VM and VLR are listed only by programs that set them, and a generated loop's counters never.
static void find_used(const RunPage *page, bool *used) {
    array_each (event, &page->shown.events) {
        const Instruction *instruction = &page->image->code.items[event->instruction];
        RegisterUse use = instruction_registers(instruction);
        if (!instruction->untimed)
            used[use.a] = used[use.b] = used[use.c] = used[use.stored] = used[use.written] = true;
    }
    array_each (instruction, &page->image->code) {
        used[REGISTER_VM] |= instruction_writes(instruction, REGISTER_VM);
        used[REGISTER_VLR] |= instruction_writes(instruction, REGISTER_VLR);
    }
    used[REGISTER_R0] = false;
}

void put_registers(const RunPage *page) {
    const Window *window = page->window;
    json_t *rows = put_rows(page->data, "writes", "node event register length first last values");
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
