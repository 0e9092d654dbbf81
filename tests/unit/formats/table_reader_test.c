#include "emu/formats/table_reader.h"
#include "tests/support/test.h"

static const struct {
    TableKind kind;
    const char *text, *cells;
} cases[] = {
    {TABLE_EXPORTED, "Username,Lab [Total Pts: 3] |77\nbb,\n",
     "<Username><Lab [Total Pts: 3] |77>\n<bb><>\n"},
    {TABLE_EXPORTED, "#,Full name\r1) a,b // c", "<#><Full name>\n<1) a><b // c>\n"},
    {TABLE_EXPORTED, "Name, first;Mark\nLi, A;1,5", "<Name, first><Mark>\n<Li, A><1,5>\n"},
    {TABLE_TYPED, "a|b\n1,5|2", "<a><b>\n<1,5><2>\n"},
    {TABLE_TYPED, "1) \"a,\n\"\"b\"\"\",2,, # c", "<a, \"b\"><2>\n"},
    {TABLE_PAIRS, "(0,1);(2 3) % c", "<0><1><2><3>\n"},
};

TEST_EACH(rows_are_cut_into_cells, COUNT_OF(cases)) {
    TableReader table;
    Buffer cells = {0};
    table_open(&table, "t.csv", cases[_i].text, cases[_i].kind);
    while (table_next_row(&table)) {
        array_each (cell, &table.cells)
            buffer_printf(&cells, "<%s>", cell->text);
        buffer_add_char(&cells, '\n');
    }
    Diagnostics diagnostics = {0};
    ck_assert(table_close(&table, &diagnostics));
    ck_assert_str_eq(buffer_text(&cells), cases[_i].cells);
    buffer_free(&cells);
}
