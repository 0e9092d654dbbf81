#include "emu/service/systolic/commands.h"

#include "emu/render/systolic/space_report.h"

#include <string.h>

static OPTION(LEFT_MATRIX, "a", 0, "ROWS", "The matrix A (default: '1,2;3,4')");
static OPTION(RIGHT_MATRIX, "b", 0, "ROWS", "The matrix B (default: '5,6;7,8')");

static bool is_blank(const char *text) {
    return !text || !text[strspn(text, " ")];
}

// MATLAB's, NumPy's and a spreadsheet's matrices, with a semicolon at the end of every row.
static const char *plain_rows(Invocation *call, const char *typed) {
    Buffer rows = {0};
    for (const char *at = plain_text(call, typed); *at; at++) {
        bool closes = strchr("])}", *at);
        buffer_add_char(&rows, (char)(closes || *at == '\n'    ? ';'
                                      : strchr("[({\t\r", *at) ? ' '
                                                               : *at));
        if (closes && at[1 + strspn(at + 1, " ")] == ',')
            at = strchr(at, ',');
    }
    return report_keep(&call->report, &rows);
}

static ExitStatus read_row(Invocation *call, const char *flag, const char *rest, Matrix *matrix) {
    char separator = strchr(rest, ',') ? ',' : ' ';
    int64_t count = 0;
    for (; !is_blank(rest); count++) {
        if (count == LARGEST_MATRIX || matrix->rows == LARGEST_MATRIX)
            return usage_error(
                call,
                "%s takes at most %d rows and columns; `chime conv layers` counts larger products",
                flag, LARGEST_MATRIX);
        const char *item = NULL;
        split_at(call, rest + strspn(rest, " "), separator, &item, &rest);
        uint32_t position = (uint32_t)(matrix->rows * matrix->cols + count + 1);
        TRY(read_listed_number(call, flag, position, item, &matrix->at[matrix->rows][count]));
    }
    if (matrix->rows++ && count != matrix->cols)
        return usage_error(call, "the rows of %s differ in length: row 1 has %d, and row %d has %d",
                           flag, (int)matrix->cols, (int)matrix->rows, (int)count);
    matrix->cols = count;
    return EXIT_DONE;
}

static ExitStatus read_matrix(Invocation *call, const char *flag, const char *typed,
                              Matrix *matrix) {
    for (const char *rest = plain_rows(call, typed); rest;) {
        const char *row = NULL;
        split_at(call, rest, ';', &row, &rest);
        if (!is_blank(row))
            TRY(read_row(call, flag, row, matrix));
    }
    return matrix->rows
               ? EXIT_DONE
               : usage_error(call, "%s has no numbers; write a matrix as in '1,2;3,4'", flag);
}

static ExitStatus read_matrices(Invocation *call, ProductTrace *trace) {
    const char *a = option_value(call, OPTION_LEFT_MATRIX);
    const char *b = option_value(call, OPTION_RIGHT_MATRIX);
    TRY(read_matrix(call, "--a", a ? a : "1,2;3,4", &trace->a));
    TRY(read_matrix(call, "--b", b ? b : "5,6;7,8", &trace->b));
    if (trace->a.cols == trace->b.rows)
        return EXIT_DONE;
    usage_error(call, "A is %d×%d and B is %d×%d, but A must have as many columns as B has rows",
                (int)trace->a.rows, (int)trace->a.cols, (int)trace->b.rows, (int)trace->b.cols);
    diagnose_hint(&call->diagnostics,
                  "put commas between numbers and semicolons between rows, all in quotes");
    return EXIT_USAGE;
}

// The default array would be mostly empty, so a side that is left at 16 or more fits the product.
static ExitStatus size_array(Invocation *call, const ProductTrace *trace) {
    Settings *settings = &call->settings;
    if (settings->conv_dataflow == DATAFLOW_UNROLLED)
        return usage_error(call, "conv product is for the dataflows os, ws and is");
    if (settings->conv_rows >= LARGEST_MATRIX)
        settings->conv_rows =
            settings->conv_dataflow == DATAFLOW_OS ? trace->a.rows : trace->a.cols;
    if (settings->conv_cols >= LARGEST_MATRIX)
        settings->conv_cols =
            settings->conv_dataflow == DATAFLOW_IS ? trace->a.rows : trace->b.cols;
    return EXIT_DONE;
}

static ExitStatus run(Invocation *call) {
    ProductTrace trace = {0};
    TRY(load_machine(call));
    TRY(read_matrices(call, &trace));
    TRY(size_array(call, &trace));
    warn_of_idle_drain(call);
    product_run(&trace, &call->settings);
    if (wants_data(call))
        give_data(call, product_as_json(&call->report, &call->settings, &trace));
    if (wants_text(call))
        product_as_text(&call->report, &call->settings, &trace);
    array_free(&trace.events);
    return EXIT_DONE;
}

const Command conv_product_command = {
    .name = "conv product",
    .summary = "Follow a small matrix product through the 2-D array, cycle by cycle",
    .example = "chime conv product --a '1,2;3,4' --b '5,6;7,8' --set conv.dataflow=os",
    .options = OPTIONS(MACHINE_OPTIONS, OPTION_LEFT_MATRIX, OPTION_RIGHT_MATRIX, OPTION_CSV,
                       OPTION_LANGUAGE),
    .run = run,
    .tables = {"sums"},
};
