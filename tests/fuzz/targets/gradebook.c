// A gradebook, filled in with three students' marks. The input's size chooses the flags.
#include "emu/grade/gradebook/gradebook.h"
#include "tests/fuzz/fuzz.h"

static void expect_rest_kept(const Gradebook *book, size_t comments, const Buffer *filled) {
    Grid again = {0};
    Diagnostics diagnostics = {0};
    bool valid = grid_parse("filled.csv", filled, NULL, &again, &diagnostics);
    const Grid *grid = &book->grid;
    // A mark can change which separator a ragged file seems to have.
    bool is_comparable = again.separator == grid->separator && again.is_wide == grid->is_wide;
    expect(!is_comparable || (valid && again.rows.count == grid->rows.count),
           "filling keeps the rows");
    for (size_t row = 0; row < grid->rows.count && is_comparable; row++)
        for (size_t column = 0; column < grid->rows.items[row].count; column++)
            expect(column == book->column || column == comments ||
                       strcmp(grid_text(grid, row, column), grid_text(&again, row, column)) == 0,
                   "filling changes no other column");
    diagnostics_free(&diagnostics);
    grid_free(&again);
}

static void fill(Gradebook *book) {
    static const char *const ids[] = {"1001", "1002", "ada"};
    Mark marks[] = {
        {VERDICT_PASSED, 4, 9, ""}, {VERDICT_SLOW, 2.5, 9, ""}, {VERDICT_WRONG, 0, 9, ""}};
    Results results = {.assignment = "lab"};
    array_push(&results.items, (Item){"test", 4});
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        array_push(&results.submissions, (Graded){{.id = ids[i], .name = "Ada"}, "a.s", &marks[i]});
    Buffer filled = {0};
    Matching matching = gradebook_match(book, NULL, &results);
    Filling filling = gradebook_fill(book, &results, &matching, (FillOptions){0}, &filled);
    size_t listed = 0;
    array_each (graded, &results.submissions)
        listed += graded->unplaced.cause != NULL;
    expect(filling.filled + listed >= COUNT_OF(ids), "each mark is entered or reported");
    expect_rest_kept(book, filling.comments_column, &filled);
    buffer_free(&filled);
    results_free(&results);
}

FUZZ_TARGET(gradebook, NULL) {
    Buffer file = {0};
    buffer_append(&file, bytes, size);
    Wanted wanted = {"lab", size % 5 ? NULL : "3", size % 7 ? NULL : "ID"};
    Gradebook book = {0};
    Diagnostics diagnostics = {0};
    bool valid = gradebook_parse("book.csv", &file, wanted, &book, &diagnostics);
    expect_explained(valid, &diagnostics);
    if (valid)
        fill(&book);
    grid_free(&book.grid);
    buffer_free(&file);
}
