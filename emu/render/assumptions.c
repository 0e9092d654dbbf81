#include "emu/render/assumptions.h"

#include "emu/render/table.h"

static const char *first_values(Report *report, const Pattern *pattern, size_t count) {
    Buffer text = {0};
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = pattern_element(pattern, i);
        buffer_add(&text, i ? ", " : "");
        if (type_is_real(pattern->type))
            buffer_add(&text, rounded(report, pattern->type == TYPE_DOUBLE ? as_double(bits)
                                                                           : as_float(bits)));
        else
            element_print(&text, pattern->type, bits);
    }
    buffer_add(&text, count > 1 ? ", ..." : "");
    return report_keep(report, &text);
}

static bool is_array(const Input *input) {
    return input->size && !input->is_scalar;
}

static const char *element_type(const Pattern *pattern) {
    return !pattern->narrow_size       ? type_name(pattern->type)
           : pattern->narrow_size == 1 ? "int8"
                                       : "int16";
}

// A base register is described with the array that it points into.
static bool is_base(const Image *image, const Input *input) {
    array_each (other, &image->inputs)
        if (!is_array(input) && is_array(other) && strcmp(other->name, input->name) == 0 &&
            (other->address == input->pattern.first ||
             other->address / type_size(other->pattern.type) == input->pattern.first))
            return true;
    return false;
}

static const char *value_of(Report *report, const Input *input, Lengths lengths) {
    const char *values =
        input->follows_length && lengths == AT_MANY_LENGTHS
            ? phrase(report, MESSAGE_ASSUMED_LENGTH)
            : first_values(report, &input->pattern,
                           is_array(input) || register_is_v(input->target) ? 3 : 1);
    if (!is_array(input))
        return values;
    return phrase(report,
                  input->role == INPUT_STRING ? MESSAGE_ASSUMED_STRING : MESSAGE_ASSUMED_ARRAY,
                  element_type(&input->pattern), formatted(report, "0x%x", input->address), values);
}

static const char *description(Report *report, const Image *image, const Input *input,
                               Lengths lengths) {
    const char *value = value_of(report, input, lengths);
    if (input->role && !(input->role == INPUT_COUNT && lengths == AT_MANY_LENGTHS))
        value = phrase(report, (Message)(MESSAGE_ASSUMED_COUNT + input->role - INPUT_COUNT), value);
    array_each (other, &image->inputs)
        if (other->target != REGISTER_SINK && strcmp(other->name, input->name) == 0 &&
            strcmp(image_register_name(image, other->target), other->name) != 0)
            return phrase(report, MESSAGE_ASSUMED_IN, value,
                          image_register_name(image, other->target));
    return value;
}

static bool assumes_anything(const Image *image) {
    return image->inputs.count || image->assumptions.count;
}

static const char *notation_line(Report *report, const Image *image) {
    const NotationName *notation = &image->notation;
    return notation->name && !notation->is_default
               ? phrase(report, MESSAGE_NOTATION, notation->title, notation->name)
               : NULL;
}

typedef ARRAY(Assumption) Assumptions;

static Assumptions assumptions_of(Report *report, const Image *image, Lengths lengths) {
    Assumptions all = {0};
    array_each (choice, &image->assumptions)
        array_push(&all, *choice);
    array_each (input, &image->inputs)
        if (!is_base(image, input))
            array_push(&all, (Assumption){input->name, description(report, image, input, lengths)});
    if (image->stepped_size)
        array_push(&all, (Assumption){phrase(report, MESSAGE_ASSUMED_ELEMENTS),
                                      phrase(report, MESSAGE_ASSUMED_SIZE,
                                             whole(report, image->stepped_size))});
    return all;
}

void assumed_table(Report *report, const Assumption *rows, size_t count) {
    if (!count)
        return;
    report_line(report, "");
    say(report, MESSAGE_ASSUMED);
    Table table = {report, "ll"};
    for (size_t i = 0; i < count; i++)
        table_row(&table, rows[i].name, rows[i].value);
    table_finish(&table);
}

void assumptions_as_text(Report *report, const Image *image, Lengths lengths) {
    if (notation_line(report, image))
        report_line(report, formatted(report, "\n%s", notation_line(report, image)));
    Assumptions all = assumptions_of(report, image, lengths);
    assumed_table(report, all.items, assumes_anything(image) ? all.count : 0);
    array_free(&all);
}

void add_assumption_lines(Report *report, const Image *image, Lengths lengths, Names *lines) {
    if (notation_line(report, image))
        array_push(lines, notation_line(report, image));
    if (assumes_anything(image))
        array_push(lines, phrase(report, MESSAGE_ASSUMED));
    Assumptions all = assumptions_of(report, image, lengths);
    array_each (one, &all)
        array_push(lines, formatted(report, "%s: %s", one->name, one->value));
    array_free(&all);
}

void put_assumptions(json_t *json, const Image *image, Lengths lengths) {
    Report english = {0};
    if (image->notation.name)
        put_text(json, "notation", image->notation.name);
    json_t *assumed = put_object(json, "assumed");
    Assumptions all = assumptions_of(&english, image, lengths);
    array_each (one, &all)
        put_text(assumed, one->name, one->value);
    array_free(&all);
    report_free(&english);
}
