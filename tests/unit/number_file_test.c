#include "emu/config/number_file.h"
#include "tests/support/test.h"

// The values as text, then the first line of any message.
static void read_numbers(const char *text, ElementType type, Buffer *out) {
    Numbers numbers = {0};
    Diagnostics diagnostics = {0};
    if (numbers_parse("d.csv", text, "X", type, &numbers, &diagnostics))
        array_each (bits, &numbers) {
            buffer_add(out, out->length ? " " : "");
            element_print(out, type, *bits);
        }
    diagnostics_render(&diagnostics, false, out);
    buffer_truncate(out, strcspn(buffer_text(out), "\n"));
    diagnostics_free(&diagnostics);
    array_free(&numbers);
}

static const struct {
    const char *text, *expected;
    ElementType type;
} cases[] = {
    {"1 2.5\n-3e2\n", "1 2.5 -300"},
    {"1,2,\n\n,,\n3,4,\n", "1 2 3 4"},
    {"[[1, 2],\n [3, 4]]", "1 2 3 4"},
    {"# from the lab\n1 # first\n2", "1 2"},
    {"Results of run 7\na,b\n1,2\n3,4\n", "1 2 3 4"},
    {"name,x,y\nfirst,1,2\nsecond,3,4\n", "1 3"},
    {"a;b\n1,5;2\n1.234,5;1,250\n", "1.5 2 1234.5 1.25"},
    {"1\t2,5\n", "1 2.5"},
    {"\"1,234.5\",\"2\"\n", "1234.5 2"},
    {"−1，２\n", "-1 2"},
    {"nan inf", "nan inf"},
    {"9007199254740993 0x10 2.0", "9007199254740993 16 2", TYPE_INT64},
    {"i,X,Y\n-,m,s\n0,1.5,2\n1,3,4\n", "1.5 3"},
    {"t (s),X (m)\n0,5\n1,6\n", "5 6"},
    {"x,X\n0,5\n", "5"},
    {"Values of X\n1\n2\n", "1 2"},
    {"1,5;20.000\n1 234,5;1.000.000\n", "1.5 20000 1234.5 1000000"},
    {"1.5,\"20,000\"\n1'234.5,1.234", "1.5 20000 1234.5 1.234"},
    {"Version 1.2\n1,5;2,500\n", "1.5 2.5"},
    {"// made by hand\n1 // first\n2", "1 2"},
    {"; 3 values; by hand\n1 2 ; first row\n3； last", "1 2 3"},
    {"1 ; 2\n3 ; 1e2", "1 2 3 100"},
    {"① 1.5\n②7\n3) 8\n", "1.5 7 8"},
    {"[[1. 5.]\n [2. 6.]]", "1 5 2 6"},
    {"\"first\nrow\",X\n1,2\n", "2"},
    {"“1”，“–2”\u200b", "1 -2"},
    {"X =\n\n  1 2\n  4 5\n", "1 2 4 5"},
    {",X\n0,1.5\n1,2.5\n", "1.5 2.5"},
    {"t,X\n0,1.5,outlier\n", "1.5"},
    {"[1 2; 3 4]", "1 2 3 4"},
    {"[1] 1.5 2.5\n [3] -3.5\n", "1.5 2.5 -3.5"},
    {"[1] [2]\n[3]\n", "1 2 3"},
    {"X\n1.5\n\f2.5\n\f", "1.5 2.5"},
    {"X =\n 1.0e+03 *\n 1.5 2.5\n", "d.csv:2:10: error: '*' is not a number"},
    {"t,X\n0,1,5\n",
     "d.csv:2:5: error: this row has 3 values under 2 headings, so the column 'X' is in doubt"},
    {"1\n#NV\n2", "d.csv:2:1: error: '#NV' is not a number"},
    {"∞\n1\n", "d.csv:1:1: error: '∞' is not a number"},
    {"X\nn/a\n2\n", "d.csv:2:1: error: 'n/a' is not a number"},
    {"1 ; n/a\n", "d.csv:1:5: error: 'n/a' is not a number"},
    {"\"a\nb\"\n1\nx", "d.csv:4:1: error: 'x' is not a number"},
    {"X,X\n1,2\n", "d.csv:1:3: error: two columns have the heading 'X'"},
    {"time in s X\n1 2\n",
     "d.csv:2:3: error: this row has 2 values under 4 headings, so the column 'X' is in doubt"},
    {"1. 5\n2. 6\n", "d.csv:1: error: the lines begin with 1., 2. and so on, which could be list "
                     "numbers or values; remove them, or write 1.0"},
    {"1,5;2.5;1.234", "d.csv:1:9: error: '1.234' could have a decimal point or a thousands "
                      "separator; use one decimal mark in the whole file"},
    {"X\n\"\"\n2\n",
     "2d.csv:2: warning: this empty cell is skipped, so the values below it move up"},
    {"20,000\n",
     "20 0d.csv:1:1: warning: these are read as two values; write one number without separators"},
    {"1;1,234\n", "d.csv:1:3: error: '1,234' could have a decimal comma or a thousands separator; "
                  "write a decimal point, or no separator"},
    {"x\n1,5\n",
     "d.csv:2:3: error: one heading stands over two values; if this is a decimal comma, "
     "write a decimal point"},
    {"1,,3\n", "d.csv:1:3: error: a value is missing here"},
    {"a,b\n,2\n", "d.csv:2:1: error: a value is missing here"},
    {"a,b\n1,\n", "d.csv:2:2: error: a value is missing here"},
    {",2\n3,4\n", "d.csv:2:1: error: this column has no heading, or no value in an earlier row"},
    {"a,b\n#DIV/0!,2\n", "d.csv:2:1: error: '#DIV/0!' is not a number"},
    {"#N/A\n2\n", "d.csv:1:1: error: '#N/A' is not a number"},
    {"1\n2O\n", "d.csv:2:1: error: '2O' is not a number"},
    {"1e999", "d.csv:1:1: error: '1e999' is too large for the array's type"},
    {"1e39", "d.csv:1:1: error: '1e39' is too large for the array's type", TYPE_FLOAT},
    {"1.5", "d.csv:1:1: error: '1.5' is not a whole number that the array can hold", TYPE_INT32},
    {"4294967296", "d.csv:1:1: error: '4294967296' does not fit in 32 bits", TYPE_INT32},
    {"a,b\n", "d.csv: error: there are no numbers in this file"},
};

TEST_EACH(reads_or_names_the_cause, COUNT_OF(cases)) {
    Buffer got = {0};
    read_numbers(cases[_i].text, cases[_i].type, &got);
    ck_assert_str_eq(buffer_text(&got), cases[_i].expected);
    buffer_free(&got);
}
