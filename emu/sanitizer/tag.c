#include "emu/sanitizer/tag.h"

#include "isa/mask.h"

Tag tag_loaded(Tag memory, unsigned size) {
    if (size < 4)
        return TAG_INTEGER;
    if (!(memory & TAG_KNOWN))
        return TAG_NONE;
    return type_size(tag_type(memory)) == size ? memory : memory ^ TAG_MISFIT;
}

Tag tag_stored(Tag held, unsigned size) {
    if (size < 4 || !(held & TAG_KNOWN))
        return TAG_NONE;
    if (held & TAG_MISFIT)
        return tag_of(tag_type(held));
    if (tag_is_integer(held))
        return tag_of(size == 4 ? TYPE_INT32 : TYPE_INT64);
    return type_size(tag_type(held)) == size ? held : held | TAG_MISFIT;
}

typedef bool Test(uint64_t bits);

static bool any_active(TaggedValues values, Test *test) {
    for (uint32_t i = 0; i < values.count; i++)
        if ((!values.mask || mask_has(values.mask, i)) && test(values.bits[i]))
            return true;
    return false;
}

static bool is_not_zero(uint64_t bits) {
    return bits != 0;
}

static bool is_long(uint64_t bits) {
    return bits != widen32(bits);
}

static bool is_too_long(uint64_t bits) {
    return is_long(bits) && bits > UINT32_MAX;
}

// A real's bit pattern may be built as an integer. It then has bits in its exponent, as the counts
// and indices that lack a conversion do not.
static bool is_count64(uint64_t bits) {
    const uint64_t limit = 1ULL << 56;
    return bits && (bits < limit || -bits < limit >> 4);
}

static bool is_count32(uint64_t bits) {
    const uint32_t limit = 1U << 26;
    return (uint32_t)bits && ((uint32_t)bits < limit || -(uint32_t)bits < limit >> 4);
}

bool values_are_zero(TaggedValues values) {
    return !any_active(values, is_not_zero);
}

static bool integers_are_misread(TaggedValues values, ElementType wanted) {
    if (type_is_real(wanted))
        return any_active(values, wanted == TYPE_DOUBLE ? is_count64 : is_count32);
    if (!(values.tag & TAG_MISFIT))
        return wanted == TYPE_INT32 && tag_type(values.tag) == TYPE_INT64 &&
               any_active(values, is_too_long);
    // One integer starts with its low half, so a scalar can be read at either width.
    return values.mask ? !values_are_zero(values)
                       : wanted == TYPE_INT64 && any_active(values, is_long);
}

bool values_are_misread(TaggedValues values, ElementType wanted) {
    if (!(values.tag & TAG_KNOWN) || values.tag == tag_of(wanted))
        return false;
    if (tag_is_integer(values.tag))
        return integers_are_misread(values, wanted);
    // Zero is zero in every type, but the low half of most doubles is zero too.
    if (values.tag == (tag_of(TYPE_DOUBLE) | TAG_MISFIT))
        return true;
    return (values.mask || tag_type(values.tag) != wanted) && !values_are_zero(values);
}

const char *type_words(ElementType type, bool is_plural) {
    static const char *const words[TYPE_COUNT][2] = {{"a double", "doubles"},
                                                     {"a single", "singles"},
                                                     {"a 32-bit integer", "32-bit integers"},
                                                     {"an integer", "64-bit integers"}};
    return words[type][is_plural];
}
