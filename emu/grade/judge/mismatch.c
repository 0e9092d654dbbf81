// Advice on a wrong value: where it came from, and a guess at the mistake.
#include "emu/grade/judge/advice.h"

typedef struct {
    const Watch *watch;
    const Mismatch *mismatch;
    const DataArray *array;
    const uint8_t *expected; // on the node of the mismatch
    bool secret;
    Report *out;
} Evidence;

// Each guess returns its sentence if the run fits it, and else NULL.
typedef const char *(*Guess)(const Evidence *seen);

static const char *cite(const Evidence *seen, uint32_t instruction) {
    return cite_instruction(seen->watch->image, instruction, seen->secret, seen->out);
}

static const char *phrase_if(const Evidence *seen, bool fits, Message message) {
    return fits ? phrase(seen->out, message) : NULL;
}

static bool counts_words(const Test *test, int64_t stride, uint32_t size) {
    bool is_right = false;
    bool is_count = false;
    for (size_t i = 0; i < test->stride_count; i++) {
        is_right |= test->strides[i] == stride;
        is_count |= test->strides[i] / (int64_t)size == stride;
    }
    array_each (define, &test->task.defines)
        is_count |= stride && strtoll(define->value, NULL, 10) == stride;
    return is_count && !is_right && !settings_isa(&test->task.settings)->memory_count;
}

static const char *stride_in_words(const Evidence *seen) {
    const Watch *watch = seen->watch;
    for (size_t i = 0; i < watch->stride_count; i++)
        if (counts_words(watch->test, watch->strides[i], seen->array->size))
            return phrase(seen->out, MESSAGE_STRIDE_IN_WORDS,
                          cite(seen, watch->stride_instructions[i]),
                          whole(seen->out, seen->array->size));
    return NULL;
}

static const char *register_unset(const Evidence *seen) {
    return unset_read(seen->watch, seen->secret, seen->out);
}

static const char *stale_mask(const Evidence *seen) {
    const Watch *watch = seen->watch;
    if (watch->under_stale_mask == NO_INSTRUCTION)
        return NULL;
    return phrase(seen->out, MESSAGE_STALE_MASK, cite(seen, watch->under_stale_mask),
                  whole(seen->out, image_place(watch->image, watch->stale_mask_setter).line));
}

static const char *masked_store(const Evidence *seen) {
    const Watch *watch = seen->watch;
    if (watch->masked_writer == NO_INSTRUCTION || watch->writer != NO_INSTRUCTION)
        return NULL;
    bool chooses_mask = !isa_has_register(image_isa(watch->image), REGISTER_VM);
    return phrase(seen->out, chooses_mask ? MESSAGE_STORE_TAKES_MASK : MESSAGE_MASKED_STORE,
                  cite(seen, watch->masked_writer));
}

static const char *wrong_step(const Evidence *seen) {
    const Watch *watch = seen->watch;
    uint64_t step = watch->vector_stores.second_address - watch->vector_stores.first_address;
    if (watch->vector_stores.count <= 1)
        return NULL;
    if (step == watch->vector_stores.first_length)
        return phrase(seen->out, MESSAGE_STEP_IN_ELEMENTS);
    return phrase_if(seen, !step && watch->stored_to < seen->array->length, MESSAGE_SAME_ADDRESS);
}

static const char *length_not_restored(const Evidence *seen) {
    const Watch *watch = seen->watch;
    return phrase_if(seen,
                     watch->vector_stores.count > 1 && watch->writer == NO_INSTRUCTION &&
                         watch->vector_stores.longest == seen->array->length % seen->watch->strip,
                     MESSAGE_LENGTH_NOT_RESTORED);
}

static const char *strips_missing(const Evidence *seen) {
    const Watch *watch = seen->watch;
    uint32_t missing = seen->array->length - watch->stored_to;
    if (seen->mismatch->first.index < watch->stored_to)
        return phrase_if(seen, seen->mismatch->last < watch->stored_from,
                         MESSAGE_STORES_START_LATE);
    if (!watch->stored_to)
        return phrase(seen->out,
                      watch->vector_stores.count ? MESSAGE_ALL_MASKED : MESSAGE_NOTHING_STORED,
                      image_isa(watch->image)->register_name(REGISTER_VLR));
    return phrase(seen->out, missing == seen->array->length % seen->watch->strip
                                 ? MESSAGE_REMAINDER_DROPPED
                             : missing == 1                    ? MESSAGE_ONE_ELEMENT_SHORT
                             : watch->vector_stores.count == 1 ? MESSAGE_ONLY_FIRST_STRIP
                                                               : MESSAGE_LOOP_STOPS_EARLY);
}

static const char *values_are_related(const Evidence *seen) {
    const DataArray *array = seen->array;
    uint32_t index = seen->mismatch->first.index;
    uint64_t got = array_element(array, seen->mismatch->values, index);
    uint64_t negated = !type_is_real(array->type) ? 0 - got
                       : array->size == 8         ? got ^ 1ULL << 63
                                                  : widen32(got ^ 1ULL << 31);
    if (elements_agree(array, negated, array_element(array, seen->expected, index)))
        return phrase(seen->out, MESSAGE_WRONG_SIGN);
    bool shifted = false;
    for (uint32_t i = index ? index - 1 : 1; i < array->length && i <= index + 1; i += 2)
        shifted |= elements_agree(array, got, array_element(array, seen->expected, i));
    return phrase_if(seen, shifted && got && type_is_real(array->type), MESSAGE_NEIGHBOURS_VALUE);
}

static const char *part_is_right(const Evidence *seen) {
    uint32_t length = seen->array->length;
    uint32_t mvl = seen->watch->strip;
    uint32_t first = seen->mismatch->first.index;
    if (length > mvl && first >= (length - 1) / mvl * mvl)
        return phrase(seen->out, MESSAGE_LAST_STRIP_WRONG);
    if (first && (first == mvl || first == length % mvl))
        return phrase(seen->out, MESSAGE_FIRST_STRIP_RIGHT);
    return phrase_if(seen, seen->mismatch->wrong_nodes < seen->mismatch->compared_nodes,
                     MESSAGE_SOME_NODES_RIGHT);
}

static void state_values(const Evidence *seen) {
    const DataArray *array = seen->array;
    Spot spot = seen->mismatch->first;
    Report *out = seen->out;
    tell(out, MESSAGE_ELEMENT_WRONG, name_element(seen->watch->test, spot, spot.index, out),
         quote_element(array, seen->mismatch->values, spot.index, out),
         quote_element(array, seen->expected, spot.index, out),
         array->length > 1 ? phrase(out, MESSAGE_WRONG_COUNT, whole(out, seen->mismatch->count),
                                    whole(out, array->length))
                           : "");
}

void advise_on_mismatch(const Watch *watch, const Mismatch *mismatch, bool secret, Report *out) {
    static const Guess guesses[] = {register_unset, stride_in_words,    stale_mask,
                                    masked_store,   wrong_step,         length_not_restored,
                                    strips_missing, values_are_related, part_is_right};
    const DataArray *array = mismatch->first.array;
    const uint8_t *expected = array->expected + mismatch->first.node * array_bytes(array);
    Evidence seen = {watch, mismatch, array, expected, secret, out};
    if (secret)
        tell(out, MESSAGE_SOME_ELEMENT_WRONG, array->name);
    else
        state_values(&seen);
    const char *cause = NULL;
    for (size_t i = 0; i < COUNT_OF(guesses) && !cause; i++)
        cause = guesses[i](&seen);
    advise_on_origin(watch, watch->writer, cause, secret, out);
}
