#include "emu/grade/judge/advice.h"

#include "isa/disassemble.h"

#include <ctype.h>
#include <inttypes.h>

enum { MOST_ERRORS_SHOWN = 5, LONGEST_QUOTATION = 300 };

static void add_shortened(Buffer *out, const char *text) {
    size_t length = strnlen(text, LONGEST_QUOTATION);
    while (length && (text[length] & 0xc0) == 0x80)
        length--;
    buffer_append(out, text, length);
    buffer_add(out, text[length] ? "…" : "");
}

void cite_instruction(const Image *image, uint32_t instruction, Buffer *out) {
    Place place = image_place(image, instruction);
    Buffer statement = {0};
    describe_instruction(image, instruction, &statement);
    buffer_printf(out, "%s:%u `", place.file, place.line);
    add_shortened(out, buffer_text(&statement));
    buffer_add_char(out, '`');
    buffer_free(&statement);
}

// Numbers go, and digits inside names such as R1 stay.
static void add_without_numbers(Buffer *out, const char *text) {
    Buffer plain = {0};
    for (const char *at = text; *at;) {
        size_t length = 0;
        while (isalnum((unsigned char)at[length]) || at[length] == '_')
            length++;
        if (isdigit((unsigned char)*at))
            buffer_add(&plain, "…");
        else
            buffer_append(&plain, at, length ? length : 1);
        at += length ? length : 1;
    }
    add_shortened(out, buffer_text(&plain));
    buffer_free(&plain);
}

static void add_remark(Buffer *out, const char *heading, const char *text, bool secret) {
    if (!text)
        return;
    buffer_add(out, heading);
    if (secret)
        add_without_numbers(out, text);
    else
        add_shortened(out, text);
}

void advise_on_errors(const Diagnostics *diagnostics, bool secret, Buffer *out) {
    size_t shown = 0;
    array_each (error, &diagnostics->list) {
        if (error->severity != SEVERITY_ERROR || shown++ >= MOST_ERRORS_SHOWN)
            continue;
        buffer_printf(out, "%s%s", shown > 1 ? "\n" : "", error->file);
        if (error->line)
            buffer_printf(out, ":%u", error->line);
        add_remark(out, ": ", error->message, secret);
        // A macro's arguments appear in the excerpt.
        if (error->excerpt && !secret)
            buffer_printf(out, "\n    %s\n    %*s^", error->excerpt, (int)error->caret_at, "");
        add_remark(out, "\n  ", error->note, secret);
        bool is_for_instructor =
            error->hint && (strstr(error->hint, "--") || strstr(error->hint, "net."));
        add_remark(out, "\n  Hint: ", is_for_instructor ? NULL : error->hint, secret);
    }
    if (shown > MOST_ERRORS_SHOWN)
        buffer_add(out, "\nMore errors follow these.");
}

static void add_spot(const Watch *watch, Spot spot, int64_t index, Buffer *out) {
    buffer_printf(out, "%s[%" PRId64 "]", spot.array->name, index);
    if (watch->test->task.nodes > 1)
        buffer_printf(out, " on node %u", spot.node);
}

void advise_on_overrun(const Watch *watch, bool secret, Buffer *out) {
    const DataArray *array = watch->overrun.array;
    int64_t offset = (int64_t)watch->overrun.address - array->address;
    int64_t size = array->size;
    int64_t index = (offset < 0 ? offset - size + 1 : offset) / size;
    bool past = index >= array->length;
    cite_instruction(watch->image, watch->overrun.instruction, out);
    buffer_printf(out, " stored %s %s",
                  past        ? "past the end of"
                  : index < 0 ? "before the start of"
                              : "into the input",
                  array->name);
    if (!secret) {
        buffer_add(out, ", at ");
        add_spot(watch, (Spot){array, watch->overrun.node}, index, out);
        buffer_printf(out, "; it has %u element%s", array->length, array->length == 1 ? "" : "s");
    }
    buffer_add_char(out, '.');
    const Instruction *store = &watch->image->code.items[watch->overrun.instruction];
    if (instruction_leaves_core(store))
        buffer_add(out, "\nLikely cause: it is given a wrong address or size.");
    else if (past && instruction_is_vector(store) &&
             watch->overrun.length == watch->test->task.settings.mvl)
        buffer_add(out, "\nLikely cause: the last strip runs at full length. Set VLR to the "
                        "elements that are left.");
    else if (past)
        buffer_add(out, "\nLikely cause: the loop runs once too often, or its address advances too "
                        "far.");
    else if (index >= 0)
        buffer_add(out, "\nLikely cause: the store uses the wrong base register.");
}

// Each guess adds its sentence and returns true if the run fits it.
typedef bool (*Guess)(const Watch *watch, const Mismatch *mismatch, Buffer *out);

static bool say_if(bool fits, const char *sentence, Buffer *out) {
    buffer_add(out, fits ? sentence : "");
    return fits;
}

static bool stride_in_words(const Watch *watch, const Mismatch *mismatch, Buffer *out) {
    const Test *test = watch->test;
    for (size_t i = 0; i < watch->stride_count; i++) {
        bool is_right = false;
        bool counts_words = false;
        for (size_t j = 0; j < test->stride_count; j++) {
            is_right |= test->strides[j] == watch->strides[i];
            counts_words |=
                test->strides[j] / (int64_t)mismatch->first.array->size == watch->strides[i];
        }
        array_each (define, &test->task.defines)
            counts_words |=
                strtoll(define->value, NULL, 10) == watch->strides[i] && watch->strides[i];
        if (is_right || !counts_words || test->task.settings.asm_dialect == DIALECT_NYU)
            continue;
        buffer_add(out, "the stride of ");
        cite_instruction(watch->image, watch->stride_instructions[i], out);
        buffer_printf(out, " counts words. A stride counts bytes, so multiply it by %u.",
                      mismatch->first.array->size);
        return true;
    }
    return false;
}

static bool stale_mask(const Watch *watch, const Mismatch *mismatch, Buffer *out) {
    (void)mismatch;
    if (watch->under_stale_mask == NO_INSTRUCTION)
        return false;
    cite_instruction(watch->image, watch->under_stale_mask, out);
    buffer_printf(out, " runs under the mask that line %u set for the strip before. CVM resets it.",
                  image_place(watch->image, watch->stale_mask_setter).line);
    return true;
}

static bool masked_store(const Watch *watch, const Mismatch *mismatch, Buffer *out) {
    (void)mismatch;
    if (watch->masked_writer == NO_INSTRUCTION || watch->writer != NO_INSTRUCTION)
        return false;
    buffer_add(out, "the mask made ");
    cite_instruction(watch->image, watch->masked_writer, out);
    buffer_add(out, " skip it. Check the compare, or reset the mask with CVM first.");
    return true;
}

static bool step_in_elements(const Watch *watch, const Mismatch *mismatch, Buffer *out) {
    (void)mismatch;
    uint64_t step = watch->vector_stores.second_address - watch->vector_stores.first_address;
    return watch->vector_stores.count > 1 &&
           (say_if(step == watch->vector_stores.first_length,
                   "the address advances by the strip's elements. It counts bytes.", out) ||
            say_if(!step && watch->stored_to < watch->suspect.array->length,
                   "every strip is stored at the same address. Advance it.", out));
}

static bool length_not_restored(const Watch *watch, const Mismatch *mismatch, Buffer *out) {
    uint32_t mvl = (uint32_t)watch->test->task.settings.mvl;
    return say_if(watch->vector_stores.count > 1 && watch->writer == NO_INSTRUCTION &&
                      watch->vector_stores.longest == mismatch->first.array->length % mvl,
                  "VLR is never restored to MVL after the short strip.", out);
}

static bool strips_missing(const Watch *watch, const Mismatch *mismatch, Buffer *out) {
    uint32_t length = mismatch->first.array->length;
    uint32_t mvl = (uint32_t)watch->test->task.settings.mvl;
    uint32_t missing = length - watch->stored_to;
    if (mismatch->first.index < watch->stored_to)
        return say_if(mismatch->last < watch->stored_from,
                      "the stores start too far into the array.", out);
    return say_if(!watch->stored_to && watch->vector_stores.count,
                  "the mask or VLR keeps every element from being stored.", out) ||

           say_if(!watch->stored_to, "nothing is stored into the array.", out) ||
           say_if(missing == length % mvl,
                  "only the last strip is wrong: the remainder after the full strips is dropped.",
                  out) ||
           say_if(missing == 1, "the loop stops one element early.", out) ||
           say_if(watch->vector_stores.count == 1, "only the first strip is done.", out) ||
           say_if(true, "the loop stops early.", out);
}

static bool values_are_related(const Watch *watch, const Mismatch *mismatch, Buffer *out) {
    const DataArray *array = mismatch->first.array;
    const uint8_t *expected = array->expected + mismatch->first.node * array_bytes(array);
    uint32_t index = mismatch->first.index;
    uint64_t got = array_element(array, mismatch->values, index);
    uint64_t negated = !type_is_real(array->type) ? 0 - got
                       : array->size == 8         ? got ^ 1ULL << 63
                                                  : widen32(got ^ 1ULL << 31);
    double tolerance = watch->test->tolerance;
    bool shifted = false;
    for (uint32_t i = index ? index - 1 : 1; i < array->length && i <= index + 1; i += 2)
        shifted |= elements_agree(array->type, got, array_element(array, expected, i), tolerance);
    return say_if(elements_agree(array->type, negated, array_element(array, expected, index),
                                 tolerance),
                  "the sign is wrong, as when a subtraction's operands are swapped.", out) ||
           say_if(shifted && got && type_is_real(array->type),
                  "this is its neighbour's value, so an address is off by one element.", out);
}

static bool part_is_right(const Watch *watch, const Mismatch *mismatch, Buffer *out) {
    uint32_t length = mismatch->first.array->length;
    uint32_t mvl = (uint32_t)watch->test->task.settings.mvl;
    uint32_t first = mismatch->first.index;
    return say_if(length > mvl && first >= (length - 1) / mvl * mvl,
                  "only the last strip is wrong. Check its length and addresses.", out) ||
           say_if(first && (first == mvl || first == length % mvl),
                  "the first strip is right. Check that every address advances after it.", out) ||
           say_if(mismatch->wrong_nodes < mismatch->compared_nodes,
                  "some nodes are right, so the result does not reach them all.", out);
}

static void add_cause(const Watch *watch, const Mismatch *mismatch, Buffer *out) {
    static const Guess guesses[] = {stride_in_words,    stale_mask,          masked_store,
                                    step_in_elements,   length_not_restored, strips_missing,
                                    values_are_related, part_is_right};
    size_t start = out->length;
    buffer_add(out, "\nLikely cause: ");
    for (size_t i = 0; i < COUNT_OF(guesses); i++)
        if (guesses[i](watch, mismatch, out))
            return;
    buffer_truncate(out, start);
}

void advise_on_mismatch(const Watch *watch, const Mismatch *mismatch, bool secret, Buffer *out) {
    Spot spot = mismatch->first;
    const DataArray *array = spot.array;
    if (secret) {
        buffer_printf(out, "An element of %s is wrong.", array->name);
    } else {
        add_spot(watch, spot, spot.index, out);
        buffer_add(out, " is ");
        element_print(out, array->type, array_element(array, mismatch->values, spot.index));
        buffer_add(out, " and should be ");
        element_print(
            out, array->type,
            array_element(array, array->expected + spot.node * array_bytes(array), spot.index));
        if (array->length > 1)
            buffer_printf(out, " (%u of %u elements wrong)", mismatch->count, array->length);
        buffer_add_char(out, '.');
    }
    if (watch->writer == NO_INSTRUCTION) {
        buffer_add(out, "\nNo line wrote it.");
    } else {
        buffer_add(out, "\nIt was last written by ");
        cite_instruction(watch->image, watch->writer, out);
        buffer_add_char(out, '.');
    }
    add_cause(watch, mismatch, out);
}
