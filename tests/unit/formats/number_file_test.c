#include "emu/formats/number_file.h"
#include "tests/support/test.h"

// The values as text, then the first line of any message.
static void read_numbers(const char *text, ElementType type, Buffer *out) {
    Numbers numbers = {0};
    Diagnostics diagnostics = {0};
    if (numbers_parse("d.csv", text, "X", type, 6, &numbers, &diagnostics))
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
    const char *text, *expected; // the values, or how the error begins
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
    {"X,ids\n1.234,\"1,2\"\n2.345,7\n", "1.234 2.345"},
    {"X,ids\n1,3;4\n2,5;6\n", "1 2"},
    {"name,X\na; b,1.5\nc,2\n", "1.5 2"},
    {"name,X\nrow #1,1.5\nrow #2,2\n", "1.5 2"},
    {"name X\na 1.5\nb 2\n", "1.5 2"},
    {"url,X\nhttp://a/#b,1 # first\n", "1"},
    {"name,X\n\"Big\" Al,1\n5'9\",2\n", "1 2"},
    {"备注,X,Y\n甲，乙,1,2\n", "1"},
    {"\xca\xb5\xd1\xe9 1\n\xc3\xfb,X\n\xd5\xc5,1 # \xff\n", "1"},
    {"# name: X\n# rows: 1\n 1 2\n", "1 2"},
    {"> X\n[1] 1.5 2.5\n", "1.5 2.5"},
    {"Report\n\"\"\nX\n1\n", "1"},
    {"t/s,X/mm\n0,1.5\n", "1.5"},
    {"1,2;\n3,4;\n", "1 2 3 4"},
    {"[1,2;3,4]", "1 2 3 4"},
    {"[1,2;\n 3,4];\n", "1 2 3 4"},
    {"X = [1 2 3];\n", "1 2 3"},
    {"% lab 2\nA = [\n1, 2;\n3, 4\n]; % two rows\n", "1 2 3 4"},
    {"array([[1, 2],\n       [3, 4]], dtype=int32)\n", "1 2 3 4"},
    {">>> x = np.array([1.5, -2.])", "1.5 -2"},
    {"x <- c(1, 2.5)\n", "1 2.5"},
    {"double X[2] = {1, 2};\n", "1 2"},
    {"X = [1 2];\nY = [3 4];\n", "d.csv:2:1: error: 'Y' is not a number"},
    {"X = [1 2; 3 4]';\n", "d.csv:1:15: error: "},
    {"array([0, 1, ..., 9])", "d.csv:1:14: error: '...' is not a number"},
    {"1,5\n2,25\n", "d.csv:1: error: the commas could separate values or decimals"},
    {"1,2\n3,4\n5,6\n", "1 2 3 4 5 6"},
    {"0,1.5\n1,2\n", "0 1.5 1 2"},
    {"1\u00a0234\n", "d.csv:1:3: error: '1' and '234' could be one number"},
    {"Run 7\n1\n2\n", "1 2"},
    {"Run 7, by Li\n1 2\n", "1 2"},
    {"Messung, Lauf 7\nt;X\n0,5;1,234\n", "1.234"},
    {"# t,X\n0,1.5\n1,2.5\n", "1.5 2.5"},
    {"# values of X\n1 2\n", "1 2"},
    {"\"\",\"x\"\n\"1\",1.5\n", "1.5"},
    {"| t | X |\n|---|---|\n| 0 | 1.5 |\n", "1.5"},
    {"1,\t2\n\t3,4\t\n", "1 2 3 4"},
    {"100,200,300", "100 200 300"},
    {"1 ; first\n2 ; second\n", "1 2"},
    {"0xffffffff -2147483648", "-1 -2147483648", TYPE_INT32},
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
    {"1,5;2.5", "d.csv:1:5: error: '2.5' has another decimal mark"},
    {"X\n\"\"\n2\n", "d.csv:2:1: error: a value is missing here"},
    {"20,000\n", "d.csv:1:4: error: '20' and '000' could be one number"},
    {"20 000\n", "d.csv:1:4: error: '20' and '000' could be one number"},
    {"0,05\n0,5\n", "d.csv:1:3: error: '0' and '05' could be one number"},
    {"1,234\n999\n1,234,567\n", "d.csv:1: error: the commas could separate values or thousands"},
    {"1;1,234\n", "d.csv:1:3: error: '1,234' could have a decimal mark or a thousands"},
    {"999;1.234\n", "d.csv:1:5: error: '1.234' could have a decimal mark or a thousands"},
    {"t\tX\n0,5\t1.234\n", "d.csv:2:5: error: '1.234' could have a decimal mark or a thousands"},
    {"x\n1,5\n", "d.csv:2: error: the commas could separate values or decimals"},
    {"1,5\n2\n3,25\n", "d.csv:1: error: the commas could separate values or decimals"},
    {"1、3.5\n2、4.5\n", "d.csv:1: error: the lines begin with 1., 2. and so on"},
    {"1 2\n3 4\n5,6\n", "d.csv:3:1: error: '5,6' has a comma, unlike other rows"},
    {"1 2; 3 4", "d.csv:1:3: error: '2;' is not a number"},
    {"X\nabout 1.5\n2\n", "d.csv:2:1: error: 'about' is not a number"},
    {"X\n1.234,5\n", "d.csv:2: error: the commas could separate values or decimals"},
    {"X,Y\n0 1\n", "d.csv:2:1: error: this row has another separator than its headings"},
    {"id,X\n#1,1.5\n", "d.csv:2:2: error: this # could begin a comment or a name"},
    {"id,X\na,1\nTotal,1\n", "d.csv:3:1: error: this row could be a total"},
    {"1\u202f234\n", "d.csv:1:3: error: '1' and '234' could be one number"},
    {"\"a\" \"b\"\n\"1\" 5 6\n\"2\" 7 8\n", "d.csv:2: error: the first column has no heading"},
    {"[1,,3]", "d.csv:1:4: error: a value is missing here"},
    {"name,X\na,\nb,2\n", "d.csv:2:2: error: a value is missing here"},
    {"name,X\na,NA\nb,2\n", "d.csv:2:3: error: 'NA' is not a number"},
    {"$5\n6\n", "d.csv:1:1: error: '$5' is not a number"},
    {"(5)\n6\n", "d.csv:1:1: error: '(5)' is not a number"},
    {"\x96"
     "5\n6\n",
     "d.csv:1:1: error: this is not UTF-8"},
    {"X\n1\n\xa3\xb1\n", "d.csv:3:1: error: this is not UTF-8"},
    {"a,X\n\"b,1\nc,2\n", "d.csv:2: error: a quote in this row is never closed"},
    // NumPy's heading between blanks, and what pandas and R print.
    {"# t X\n0 1.5\n", "d.csv:2:3: error: the comment above could make this the column 'X'"},
    {"     X\n0  1.5\n1  2.5\n", "d.csv:2: error: the first column has no heading"},
    {"     [,1] [,2]\n[1,]    1    3\n", "d.csv:1:12: error: a value is missing here"},
    {"3000000000", "d.csv:1:1: error: '3000000000' does not fit in an int32", TYPE_INT32},
    {"9007199254740993.0", "d.csv:1:1: error: '9007199254740993.0' is not a whole", TYPE_INT64},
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
    {"4294967296", "d.csv:1:1: error: '4294967296' does not fit in an int32", TYPE_INT32},
    {"a,b\n", "d.csv: error: there are no numbers in this file"},
};

TEST_EACH(reads_or_names_the_cause, COUNT_OF(cases)) {
    Buffer got = {0};
    read_numbers(cases[_i].text, cases[_i].type, &got);
    if (strstr(cases[_i].expected, "error:") && got.length > strlen(cases[_i].expected))
        buffer_truncate(&got, strlen(cases[_i].expected));
    ck_assert_str_eq(buffer_text(&got), cases[_i].expected);
    buffer_free(&got);
}
