// The assembly text around the steps: the source as a heading, the data, and last the values that
// are made up so that the program has something to run on.
#include "asm/loops/code/notation.h"

#include "isa/support/text.h"

#include <inttypes.h>

enum { MNEMONIC_COLUMN = 8, OPERAND_COLUMN = 16, COMMENT_COLUMN = 36 };
enum { MOST_HEADING_LINES = 12, VALUES_ON_A_LINE = 8, LONG_CYCLE = 251, SHORT_CYCLE = 29 };

static void pad_to(Buffer *out, size_t start, size_t column) {
    size_t width = text_width(buffer_text(out) + start, out->length - start);
    buffer_repeat(out, ' ', width < column ? column - width : 1);
}

static void end_line(Speller *s) {
    buffer_add_char(&s->program->result->assembly, '\n');
    PUSH_IN(s->program, &s->program->result->lines, s->line);
}

static void put_remark(Speller *s, size_t column, const char *text) {
    buffer_repeat(&s->program->result->assembly, ' ', column);
    buffer_printf(&s->program->result->assembly, "%s %s", s->notation->comment_mark, text);
    end_line(s);
}

static void flush_label(Speller *s) {
    if (!s->label)
        return;
    buffer_printf(&s->program->result->assembly, "%s:", s->label);
    end_line(s);
    s->label = NULL;
}

void put_statement(Speller *s, const char *mnemonic, const char *operands, ...) {
    Buffer *out = &s->program->result->assembly;
    size_t start = out->length;
    if (s->label)
        buffer_printf(out, "%s:", s->label);
    pad_to(out, start, MNEMONIC_COLUMN);
    if (mnemonic) {
        size_t at = out->length;
        buffer_add(out, mnemonic);
        pad_to(out, at, OPERAND_COLUMN - MNEMONIC_COLUMN);
    }
    va_list arguments;
    va_start(arguments, operands);
    buffer_vprintf(out, operands, arguments);
    va_end(arguments);
    while (out->data[out->length - 1] == ' ')
        buffer_truncate(out, out->length - 1);
    if (s->comment) {
        pad_to(out, start, COMMENT_COLUMN);
        buffer_printf(out, "%s %s", s->notation->comment_mark, s->comment);
    }
    s->label = s->comment = NULL;
    end_line(s);
}

const char *whole_text(Speller *s, Arg arg) {
    if (arg.kind == ARG_TEXT)
        return arg.text;
    return arg.whole == INT64_MIN ? "0x8000000000000000" : TEXT("%" PRId64, arg.whole);
}

const char *real_text(Speller *s, double value, ElementType type) {
    Buffer digits = {0};
    if (type == TYPE_FLOAT)
        text_add_float(&digits, (float)value);
    // The assembler reads a double and rounds that, which can differ from rounding once.
    if (type != TYPE_FLOAT || (float)strtod(digits.data, NULL) != value) {
        buffer_truncate(&digits, 0);
        text_add_double(&digits, value);
    }
    if (!strpbrk(digits.data, ".en"))
        buffer_add(&digits, ".0");
    return arena_take(&s->arena, &digits);
}

const char *address_text(Speller *s) {
    return s->step->offset ? TEXT("%s%+" PRId64, s->step->label, s->step->offset) : s->step->label;
}

static void write_heading(Speller *s) {
    const Program *program = s->program;
    size_t count = 0;
    array_each (statement, &program->result->statements)
        if (count++ < MOST_HEADING_LINES)
            put_remark(s, 0,
                       program->source->has_loops || program->result->statements.count > 1
                           ? TEXT("%s: %s", statement->name, statement->text)
                           : statement->text);
    if (count > MOST_HEADING_LINES)
        put_remark(s, 0, "...");
    if (s->code.names_length)
        PUT(".equ", "N, %" PRId64, program->length);
    if (program->is_for_one_mvl && s->notation->write_mvl) {
        s->comment = "longer strips would break a dependence";
        s->notation->write_mvl(s, program->options->mvl);
    }
}

static const char *elements_of(Speller *s, const Variable *array) {
    if (!s->code.names_length || !array->per_length)
        return TEXT("%" PRId64, array->elements);
    const char *growth = array->per_length == 1 ? "N" : TEXT("%" PRId64 "*N", array->per_length);
    return array->spare_elements ? TEXT("(%s%+" PRId64 ")", growth, array->spare_elements) : growth;
}

// Where it is not plain: the range of each subscript.
static const char *shape_of(Speller *s, const Variable *array) {
    if (array->rank == 1)
        return array->dimensions[0].origin
                   ? TEXT("from element %" PRId64, array->dimensions[0].origin)
                   : NULL;
    const char *shape = "";
    for (int d = 0; d < array->rank; d++) {
        Dimension dimension = array->dimensions[d];
        shape = TEXT("%s%s%" PRId64 "..%" PRId64, shape, d ? " by " : "", dimension.origin,
                     dimension.origin + dimension.size - 1);
    }
    return TEXT("%s, stored by %s", shape, array->is_by_columns ? "columns" : "rows");
}

static void write_values(Speller *s, const Variable *array) {
    FREED_BY(buffer_free) Buffer line = {0};
    for (size_t i = 0; i < array->values.count; i++) {
        const Term *value = array->values.items[i];
        buffer_add(&line, line.length ? ", " : "");
        if (value->kind == TERM_REAL)
            buffer_add(&line, real_text(s, value->real, array->type));
        else
            buffer_printf(&line, "%" PRId64, value->affine.constant);
        if ((i + 1) % VALUES_ON_A_LINE && i + 1 < array->values.count)
            continue;
        PUT_DATA(array->type, line.data);
        buffer_truncate(&line, 0);
    }
    if (array->elements > (int64_t)array->values.count)
        PUT(".space", "%" PRId64 "*%u", array->elements - (int64_t)array->values.count,
            type_size(array->type));
}

// One that the loop updates starts at 0, and the others all differ.
static void write_scalar(Speller *s, const Variable *scalar) {
    bool is_made_up = scalar->needs_loading && !scalar->is_written;
    int64_t number = is_made_up ? (int64_t)s->made_up++ : 0;
    Pattern pattern = {(uint8_t)scalar->type, .period = 1};
    if (is_made_up)
        pattern.first =
            type_is_real(scalar->type) ? (4 + number) * PATTERN_FRACTION / 2 : 2 + number;
    Buffer value = {0};
    element_print(&value, scalar->type, pattern_element(&pattern, 0));
    PUT_DATA(scalar->type, arena_take(&s->arena, &value));
    if (scalar->needs_loading && scalar->is_read)
        PUSH_IN(s->program, &s->program->result->scalars,
                (Input){scalar->label, REGISTER_SINK, .pattern = pattern});
}

// Reals lie between 1 and 5, and neighbouring arrays repeat differently, so that neither is always
// the greater. An index array counts up from the first element.
static Pattern pattern_for(Speller *s, const Variable *array) {
    int64_t number = (int64_t)s->made_up++;
    if (array->is_subscript)
        return (Pattern){(uint8_t)array->type, array->is_by_columns, 1,
                         (uint32_t)s->program->index_values};
    uint32_t period = number % 2 ? SHORT_CYCLE : LONG_CYCLE;
    if (!type_is_real(array->type))
        return (Pattern){(uint8_t)array->type, 1 + number, 1, period};
    return (Pattern){(uint8_t)array->type, PATTERN_FRACTION + 2 * number, 4, period};
}

static bool needs_values(const Variable *array) {
    return array->rank && array->label && array->is_read && !array->values.count &&
           !array->is_scratch;
}

static void write_array(Speller *s, const Variable *array) {
    Pattern pattern = needs_values(array) ? pattern_for(s, array) : (Pattern){0};
    s->notation->write_array(s, array->type, elements_of(s, array),
                             pattern.period ? &pattern : NULL);
}

static bool is_in_data(const Variable *variable) {
    return variable->label && !variable->provided && !variable->is_in_registers;
}

static void write_variable(Speller *s, const Variable *variable) {
    s->label = variable->label;
    s->comment = variable->rank ? shape_of(s, variable) : NULL;
    if (!variable->rank)
        write_scalar(s, variable);
    else if (variable->values.count)
        write_values(s, variable);
    else if (s->notation->write_array)
        write_array(s, variable);
    else if (variable->type == TYPE_DOUBLE) // which is how plain space is read
        PUT(".space", "%s*8", elements_of(s, variable));
    else
        PUT(".space", "%s*%u, \"%s\"", elements_of(s, variable), type_size(variable->type),
            type_name(variable->type));
    if (type_size(variable->type) < 8)
        PUT(".align", "3");
    PUSH_IN(s->program, &s->program->result->labels,
            (ImageSymbol){variable->label, SYMBOL_DATA, (uint8_t)type_size(variable->type),
                          type_is_real(variable->type)});
}

static void write_data(Speller *s) {
    PUT(".data", "%s", "");
    array_each (variable, &s->program->variables)
        if (is_in_data(*variable))
            write_variable(s, *variable);
    // Code that suits any MVL has room for the longest register that a real machine may have.
    uint32_t longest = s->program->options->mvl > 1024 ? s->program->options->mvl : 1024;
    const char *vector_bytes = s->notation->is_modern ? TEXT("%u*8", longest) : "MVL*8";
    array_each (value, &s->code.registers) {
        s->label = value->slot;
        if (value->slot)
            PUT(".space", "%s", value->bank == BANK_VECTOR ? vector_bytes : "8");
    }
}

// A formula says nothing of loops or scalars, so as in a fragment only its vector work takes time.
static bool times_only_strips(const Speller *s) {
    const Program *program = s->program;
    return !program->source->has_loops && program->result->vectorized &&
           !program->options->sandbox && s->notation->write_timing;
}

static void write_steps(Speller *s) {
    PUT(".text", "%s", "");
    if (s->notation->write_entry)
        s->notation->write_entry(s);
    array_each (variable, &s->program->variables)
        if ((*variable)->is_in_registers)
            put_remark(s, MNEMONIC_COLUMN,
                       TEXT("%s is in V%d", (*variable)->name,
                            s->code.registers.items[(*variable)->home].number));
    bool is_timed = true;
    array_each (step, &s->code.steps) {
        s->line = step->line;
        if (step->kind == STEP_REMARK || step->kind == STEP_LABEL)
            flush_label(s);
        if (step->kind == STEP_REMARK) {
            put_remark(s, MNEMONIC_COLUMN, step->comment);
        } else if (step->kind == STEP_LABEL) {
            s->label = step->label;
        } else {
            if (times_only_strips(s) && is_timed != step->is_in_strip)
                s->notation->write_timing(s, is_timed = step->is_in_strip);
            s->comment = step->comment;
            s->step = step;
            s->notation->write_step(s);
        }
    }
    s->line = 0;
}

static void write_inputs(Speller *s) {
    s->made_up = 0;
    array_each (entry, &s->program->variables) {
        const Variable *array = *entry;
        if (!needs_values(array))
            continue;
        if (!s->made_up)
            put_remark(s, 0, "Values to run on, which --load replaces.");
        const char *bytes = arena_printf(
            &s->arena, type_size(array->type) == 8 ? "%s*8" : "(%s+1)/2*8", elements_of(s, array));
        s->notation->write_input(
            s, array->label, pattern_for(s, array), array->is_in_registers ? NULL : array->label,
            bytes, array->is_in_registers ? s->code.registers.items[array->home].number : 0);
    }
}

void write_assembly(Program *program, const Code *code) {
    Vectorization *result = program->result;
    Speller s = {program, result->notation};
    s.code = assign_registers(code, s.notation, &s.arena);
    buffer_truncate(&result->assembly, 0);
    result->lines.count = result->labels.count = result->scalars.count = 0;
    write_heading(&s);
    write_data(&s);
    write_steps(&s);
    result->code_length = result->assembly.length;
    if (!program->options->sandbox && s.notation->write_input)
        write_inputs(&s);
    arena_free(&s.arena);
}
