// A program as the assembler understood it: its instructions, and what it assumed.
#include "emu/report/run_report.h"
#include "emu/report/table.h"
#include "isa/disassemble.h"
#include "isa/encoding.h"

#include <inttypes.h>

const char *statement_text(Report *report, const Image *image, size_t index) {
    Buffer text = {0};
    describe_instruction(image, index, &text);
    size_t length = 0;
    for (size_t i = 0; i < text.length; i++) {
        bool blank = text.data[i] == ' ' || text.data[i] == '\t';
        if (!blank || (length && text.data[length - 1] != ' '))
            text.data[length++] = (char)(blank ? ' ' : text.data[i]);
    }
    buffer_truncate(&text, length);
    return report_keep(report, &text);
}

const char *statement_line(Report *report, const Image *image, size_t index) {
    const SourceLine *source = &image->lines.items[index];
    return source->file ? formatted(report, "%s:%u", image->files.items[source->file], source->line)
                        : whole(report, source->line);
}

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

const char *input_description(Report *report, const Image *image, const Input *input) {
    const char *where = "";
    bool is_base = false;
    array_each (other, &image->inputs) {
        if (strcmp(other->name, input->name) != 0)
            continue;
        is_base |= other->size && other->address == input->pattern.first;
        if (other->target != REGISTER_SINK &&
            strcmp(register_name(other->target), other->name) != 0)
            where = formatted(report, " (in %s)", register_name(other->target));
    }
    if (input->size)
        return formatted(report, "an array of %s at 0x%x: %s%s", type_name(input->pattern.type),
                         input->address, first_values(report, &input->pattern, 3), where);
    if (is_base)
        return NULL;
    return formatted(report, "%s%s",
                     first_values(report, &input->pattern, register_is_v(input->target) ? 3 : 1),
                     where);
}

void assumptions_as_text(Report *report, const Image *image) {
    if (!image->inputs.count)
        return;
    report_line(report, "\nAssumed, since this fragment does not set them");
    Table table = {report, "ll"};
    array_each (input, &image->inputs) {
        const char *description = input_description(report, image, input);
        if (description)
            table_row(&table, input->name, description);
    }
    table_finish(&table);
}

static const char *disassembly(Report *report, const Image *image, size_t index) {
    Buffer text = {0};
    disassemble_instruction(image, &image->code.items[index], &text);
    return report_keep(report, &text);
}

static void add_data_labels(Report *report, const Image *image) {
    Table table = {report, "rrl"};
    array_each (symbol, &image->symbols) {
        if (symbol->kind != SYMBOL_DATA)
            continue;
        if (!table.cells.count) {
            report_line(report, "");
            table_row(&table, "Address", "Bytes", "Data label");
        }
        table_row(&table, formatted(report, "0x%x", symbol->address), whole(report, symbol->size),
                  symbol->name);
    }
    table_finish(&table);
}

void listing_as_text(Report *report, const Image *image) {
    Table table = {report, "rllrl"};
    table_row(&table, "Address", "Word", "Instruction", "Line", "Source");
    ConstantPool pool = {0};
    for (size_t i = 0; i < image->code.count; i++) {
        bool generated = !image->lines.items[i].line;
        table_row(
            &table, formatted(report, "0x%zx", image->code_address + i * CODE_STEP),
            formatted(report, "%016" PRIx64, encode_instruction(&image->code.items[i], &pool)),
            disassembly(report, image, i), generated ? "" : statement_line(report, image, i),
            generated ? "(generated; takes no time)" : statement_text(report, image, i));
    }
    array_free(&pool);
    table_finish(&table);
    add_data_labels(report, image);
    assumptions_as_text(report, image);
}

void listing_as_json(Report *report, const Image *image, json_t *result) {
    json_t *listing = put_array(result, "listing");
    ConstantPool pool = {0};
    for (size_t i = 0; i < image->code.count; i++) {
        const Instruction *instruction = &image->code.items[i];
        json_t *row = push_object(listing);
        put_integer(row, "address", (int64_t)(image->code_address + i * CODE_STEP));
        put(row, "word",
            json_string(formatted(report, "%016" PRIx64, encode_instruction(instruction, &pool))));
        put(row, "text", text_value(disassembly(report, image, i)));
        put_integer(row, "line", image->lines.items[i].line);
        put(row, "generated", json_boolean(instruction->untimed));
    }
    array_free(&pool);
}
