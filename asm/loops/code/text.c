// The assembly text around the steps: the source as a heading, the data, and last the values that
// are made up so that the program has something to run on.
#include "asm/loops/code/notation.h"

#include "isa/support/text.h"

#include <inttypes.h>

enum { MNEMONIC_COLUMN = 8, OPERAND_COLUMN = 16, COMMENT_COLUMN = 36 };
enum { MOST_HEADING_LINES = 12, VALUES_ON_A_LINE = 8, LONG_CYCLE = 251, SHORT_CYCLE = 29 };

typedef struct {
    Program *program;
    const Code *code;
    const Allocation *allocation;
    Listing listing;
    Arena arena;
    size_t made_up; // inputs so far
} Writer;

static void pad_to(Buffer *out, size_t start, size_t column) {
    size_t width = text_width(buffer_text(out) + start, out->length - start);
    buffer_repeat(out, ' ', width < column ? column - width : 1);
}

static void end_line(Listing *listing) {
    buffer_add_char(&listing->result->assembly, '\n');
    array_push(&listing->result->lines, listing->line);
}

static void put_remark(Listing *listing, size_t column, const char *text) {
    buffer_repeat(&listing->result->assembly, ' ', column);
    buffer_printf(&listing->result->assembly, "%s %s", listing->notation->comment_mark, text);
    end_line(listing);
}

static void flush_label(Listing *listing) {
    if (!listing->label)
        return;
    buffer_printf(&listing->result->assembly, "%s:", listing->label);
    end_line(listing);
    listing->label = NULL;
}

void put_statement(Listing *listing, const char *mnemonic, const char *operands, ...) {
    Buffer *out = &listing->result->assembly;
    size_t start = out->length;
    if (listing->label)
        buffer_printf(out, "%s:", listing->label);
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
    if (listing->comment) {
        pad_to(out, start, COMMENT_COLUMN);
        buffer_printf(out, "%s %s", listing->notation->comment_mark, listing->comment);
    }
    listing->label = listing->comment = NULL;
    end_line(listing);
}

void add_real_constant(Buffer *out, double value, ElementType type) {
    size_t start = out->length;
    if (type == TYPE_FLOAT)
        text_add_float(out, (float)value);
    // The assembler reads a double and rounds that, which can differ from rounding once.
    if (type != TYPE_FLOAT || (float)strtod(out->data + start, NULL) != value) {
        buffer_truncate(out, start);
        text_add_double(out, value);
    }
    if (!strpbrk(out->data + start, ".en"))
        buffer_add(out, ".0");
}

static void write_heading(Writer *w) {
    const Program *program = w->program;
    size_t count = 0;
    array_each (statement, &program->result->statements)
        if (count++ < MOST_HEADING_LINES)
            put_remark(&w->listing, 0,
                       program->source->has_loops || program->result->statements.count > 1
                           ? arena_printf(&w->arena, "%s: %s", statement->name, statement->text)
                           : statement->text);
    if (count > MOST_HEADING_LINES)
        put_remark(&w->listing, 0, "...");
    if (w->code->names_length)
        put_statement(&w->listing, ".equ", "N, %" PRId64, program->length);
    if (program->is_for_one_mvl && w->listing.notation->write_mvl) {
        w->listing.comment = "longer strips would break a dependence";
        w->listing.notation->write_mvl(&w->listing, program->options->mvl);
    }
}

static const char *elements_of(Writer *w, const Variable *array) {
    if (!w->code->names_length || !array->per_length)
        return arena_printf(&w->arena, "%" PRId64, array->elements);
    const char *growth =
        array->per_length == 1 ? "N" : arena_printf(&w->arena, "%" PRId64 "*N", array->per_length);
    return array->spare_elements
               ? arena_printf(&w->arena, "(%s%+" PRId64 ")", growth, array->spare_elements)
               : growth;
}

// Where it is not plain: the range of each subscript.
static const char *shape_of(Writer *w, const Variable *array) {
    if (array->rank == 1)
        return array->dimensions[0].origin
                   ? arena_printf(&w->arena, "from element %" PRId64, array->dimensions[0].origin)
                   : NULL;
    const char *shape = "";
    for (int d = 0; d < array->rank; d++) {
        Dimension dimension = array->dimensions[d];
        shape = arena_printf(&w->arena, "%s%s%" PRId64 "..%" PRId64, shape, d ? " by " : "",
                             dimension.origin, dimension.origin + dimension.size - 1);
    }
    return arena_printf(&w->arena, "%s, stored by %s", shape,
                        array->is_by_columns ? "columns" : "rows");
}

const char *data_directive(ElementType type) {
    return (const char *const[]){".double", ".float", ".word", ".dword"}[type];
}

static void write_values(Writer *w, const Variable *array) {
    Buffer line = {0};
    for (size_t i = 0; i < array->values.count; i++) {
        const Term *value = array->values.items[i];
        buffer_add(&line, line.length ? ", " : "");
        if (value->kind == TERM_REAL)
            add_real_constant(&line, value->real, array->type);
        else
            buffer_printf(&line, "%" PRId64, value->affine.constant);
        if ((i + 1) % VALUES_ON_A_LINE && i + 1 < array->values.count)
            continue;
        put_statement(&w->listing, data_directive(array->type), "%s", line.data);
        buffer_truncate(&line, 0);
    }
    buffer_free(&line);
    if (array->elements > (int64_t)array->values.count)
        put_statement(&w->listing, ".space", "%" PRId64 "*%u",
                      array->elements - (int64_t)array->values.count, type_size(array->type));
}

// One that the loop updates starts at 0, and the others all differ.
static void write_scalar(Writer *w, const Variable *scalar) {
    bool is_made_up = scalar->needs_loading && !scalar->is_written;
    int64_t number = is_made_up ? (int64_t)w->made_up++ : 0;
    Pattern pattern = {(uint8_t)scalar->type, .period = 1};
    if (is_made_up)
        pattern.first =
            type_is_real(scalar->type) ? (4 + number) * PATTERN_FRACTION / 2 : 2 + number;
    Buffer value = {0};
    element_print(&value, scalar->type, pattern_element(&pattern, 0));
    put_statement(&w->listing, data_directive(scalar->type), "%s", value.data);
    buffer_free(&value);
    if (scalar->needs_loading && scalar->is_read)
        array_push(&w->program->result->scalars,
                   (Input){scalar->label, REGISTER_SINK, .pattern = pattern});
}

// Reals lie between 1 and 5, and neighbouring arrays repeat differently, so that neither is always
// the greater. An index array counts up from the first element.
static Pattern pattern_for(Writer *w, const Variable *array) {
    int64_t number = (int64_t)w->made_up++;
    if (array->is_subscript)
        return (Pattern){(uint8_t)array->type, array->is_by_columns, 1,
                         (uint32_t)w->program->index_values};
    uint32_t period = number % 2 ? SHORT_CYCLE : LONG_CYCLE;
    if (!type_is_real(array->type))
        return (Pattern){(uint8_t)array->type, 1 + number, 1, period};
    return (Pattern){(uint8_t)array->type, PATTERN_FRACTION + 2 * number, 4, period};
}

static bool needs_values(const Variable *array) {
    return array->rank && array->label && array->is_read && !array->values.count &&
           !array->is_scratch;
}

static void write_array(Writer *w, const Variable *array) {
    Pattern pattern = needs_values(array) ? pattern_for(w, array) : (Pattern){0};
    w->listing.notation->write_array(&w->listing, array->type, elements_of(w, array),
                                     pattern.period ? &pattern : NULL);
}

static bool is_in_data(const Variable *variable) {
    return variable->label && !variable->provided && !variable->is_in_registers;
}

static void write_variable(Writer *w, const Variable *variable) {
    w->listing.label = variable->label;
    w->listing.comment = variable->rank ? shape_of(w, variable) : NULL;
    if (!variable->rank)
        write_scalar(w, variable);
    else if (variable->values.count)
        write_values(w, variable);
    else if (w->listing.notation->write_array)
        write_array(w, variable);
    else if (variable->type == TYPE_DOUBLE) // which is how plain space is read
        put_statement(&w->listing, ".space", "%s*8", elements_of(w, variable));
    else
        put_statement(&w->listing, ".space", "%s*%u, \"%s\"", elements_of(w, variable),
                      type_size(variable->type), type_name(variable->type));
    if (type_size(variable->type) < 8)
        put_statement(&w->listing, ".align", "3");
    array_push(&w->program->result->labels,
               (ImageSymbol){variable->label, SYMBOL_DATA, (uint8_t)type_size(variable->type),
                             type_is_real(variable->type)});
}

static void write_data(Writer *w) {
    put_statement(&w->listing, ".data", "%s", "");
    array_each (variable, &w->program->variables)
        if (is_in_data(*variable))
            write_variable(w, *variable);
    // Code that suits any MVL has room for the longest register that a real machine may have.
    uint32_t longest = w->program->options->mvl > 1024 ? w->program->options->mvl : 1024;
    const char *vector_bytes =
        w->listing.notation->is_modern ? arena_printf(&w->arena, "%u*8", longest) : "MVL*8";
    for (size_t i = 0; i < w->allocation->slots.count; i++) {
        w->listing.label = arena_printf(&w->arena, "spill%zu", i + 1);
        put_statement(&w->listing, ".space", "%s",
                      w->allocation->slots.items[i].bank == BANK_VECTOR ? vector_bytes : "8");
    }
}

// A formula says nothing of loops or scalars, so as in a fragment only its vector work takes time.
static bool times_only_strips(const Program *program) {
    return !program->source->has_loops && program->result->vectorized &&
           !program->options->sandbox && program->result->notation->write_timing;
}

static void write_steps(Writer *w) {
    Listing *listing = &w->listing;
    put_statement(listing, ".text", "%s", "");
    if (listing->notation->write_entry)
        listing->notation->write_entry(listing);
    array_each (variable, &w->program->variables)
        if ((*variable)->is_in_registers)
            put_remark(listing, MNEMONIC_COLUMN,
                       arena_printf(&w->arena, "%s is in V%d", (*variable)->name,
                                    w->allocation->numbers[(*variable)->home]));
    bool is_timed = true;
    array_each (step, &w->allocation->steps) {
        listing->line = step->line;
        if (step->kind == STEP_REMARK || step->kind == STEP_LABEL)
            flush_label(listing);
        if (step->kind == STEP_REMARK) {
            put_remark(listing, MNEMONIC_COLUMN, step->comment);
        } else if (step->kind == STEP_LABEL) {
            listing->label = step->label;
        } else {
            if (times_only_strips(w->program) && is_timed != step->is_in_strip)
                listing->notation->write_timing(listing, is_timed = step->is_in_strip);
            listing->comment = step->comment;
            listing->notation->write_step(listing, step);
        }
    }
    listing->line = 0;
}

static void write_inputs(Writer *w) {
    w->made_up = 0;
    array_each (entry, &w->program->variables) {
        const Variable *array = *entry;
        if (!needs_values(array))
            continue;
        if (!w->made_up)
            put_remark(&w->listing, 0, "Values to run on, which --load replaces.");
        const char *bytes = arena_printf(
            &w->arena, type_size(array->type) == 8 ? "%s*8" : "(%s+1)/2*8", elements_of(w, array));
        w->listing.notation->write_input(
            &w->listing, array->label, pattern_for(w, array),
            array->is_in_registers ? NULL : array->label, bytes,
            array->is_in_registers ? w->allocation->numbers[array->home] : 0);
    }
}

void write_assembly(Program *program, const Code *code, const LoopNotation *notation) {
    Vectorization *result = program->result;
    Allocation allocation;
    Writer w = {program,
                code,
                &allocation,
                {result, notation, program, &allocation.steps, program->options->delay_slots}};
    assign_registers(code, notation, &w.arena, &allocation);
    buffer_truncate(&result->assembly, 0);
    result->lines.count = result->labels.count = result->scalars.count = 0;
    write_heading(&w);
    write_data(&w);
    write_steps(&w);
    result->code_length = result->assembly.length;
    if (!program->options->sandbox && notation->write_input)
        write_inputs(&w);
    allocation_free(&allocation);
    arena_free(&w.arena);
}
