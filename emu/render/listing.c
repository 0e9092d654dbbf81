// A program as the assembler understood it: its instructions, and what it assumed.
#include "emu/render/assumptions.h"
#include "emu/render/run_report.h"
#include "emu/render/table.h"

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
    if (image->is_linked)
        return formatted(report, "0x%" PRIx64, image_code_address(image, index));
    const SourceLine *source = &image->lines.items[index];
    return source->file ? formatted(report, "%s:%u", image->files.items[source->file], source->line)
                        : whole(report, source->line);
}

void put_source_line(json_t *row, const Image *image, size_t index) {
    put_integer(row, "line", image->lines.items[index].line);
    if (image->is_linked)
        put_integer(row, "address", (int64_t)image_code_address(image, index));
}

static const char *disassembly(Report *report, const Image *image, size_t index) {
    Buffer text = {0};
    image_isa(image)->disassemble(image, index, &text);
    return report_keep(report, &text);
}

static const char *word(Report *report, const Image *image, size_t index, ConstantPool *pool) {
    Buffer text = {0};
    image_isa(image)->print_word(&image->code.items[index], pool, &text);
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
        table_row(&table, formatted(report, "0x%" PRIx64, symbol->address),
                  whole(report, symbol->size), symbol->name);
    }
    table_finish(&table);
}

void listing_as_text(Report *report, const Image *image) {
    Table table = {report, "rllrl"};
    table_row(&table, "Address", "Word", "Instruction", "Line", "Source");
    ConstantPool pool = {0};
    for (size_t i = 0; i < image->code.count; i++) {
        bool generated = !image->lines.items[i].line && !image->is_linked;
        table_row(&table, formatted(report, "0x%" PRIx64, image_code_address(image, i)),
                  word(report, image, i, &pool), disassembly(report, image, i),
                  generated ? "" : statement_line(report, image, i),
                  generated ? "(generated; takes no time)" : statement_text(report, image, i));
    }
    array_free(&pool);
    table_finish(&table);
    add_data_labels(report, image);
    assumptions_as_text(report, image, AT_ONE_LENGTH);
}

void listing_as_json(Report *report, const Image *image, json_t *result) {
    json_t *listing = put_array(result, "listing");
    ConstantPool pool = {0};
    for (size_t i = 0; i < image->code.count; i++) {
        const Instruction *instruction = &image->code.items[i];
        json_t *row = push_object(listing);
        put_integer(row, "address", (int64_t)image_code_address(image, i));
        put_text(row, "word", word(report, image, i, &pool));
        put_text(row, "text", disassembly(report, image, i));
        put_integer(row, "line", image->lines.items[i].line);
        put(row, "generated", json_boolean(instruction->untimed));
    }
    array_free(&pool);
}
