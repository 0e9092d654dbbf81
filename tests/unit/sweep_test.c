#include "emu/core/memory.h"
#include "emu/render/csv.h"
#include "emu/render/sweep_report.h"
#include "tests/support/harness.h"
#include "tests/support/listings.h"

static void vary(Sweep *sweep, const char *key, const char *values) {
    Buffer problem = {0};
    ck_assert_msg(sweep_add_axis(sweep, key, values, &problem), "%s", problem.data);
}

typedef struct {
    const char *key, *typed, *expected;
} ListCase;

static const ListCase lists[] = {
    {"n", "1..4", "1 2 3 4 "},
    {"N", "0, 10..31:10 ,0x40", "0 10 20 30 64 "},
    {"n", "9..2:3", "9 6 3 "},
    {"n", "5..5，6", "5 6 "},
    {"n", "0..2147483646:2147483647", "0 "},
    {"n", "2147483646..2147483647", "2147483646 2147483647 "},
    {"clock_mhz", "0.1..0.3:0.1", "0.1 0.2 0.3 "},
    {"units.load", "AUTO,1..2", "auto 1 2 "},
    {"register-conflicts", "off,1", "false true "},
};

static const ListCase refusals[] = {
    {"nn", "1", "the nearest is 'n'"},
    {"n", "", "n cannot be ''"},
    {"n", "1,,2", "n cannot be ''"},
    {"n", "-1..4", "n cannot be '-1'"},
    {"n", "1..4:0", "above 0"},
    {"n", "1..4:1.5", "whole number"},
    {"n", "0..100000", "at most 100000 points"},
    {"n", "1..100000,0", "at most 100000 points"},
    {"lanes", "0..4", "1 to 65536"},
    {"clock_mhz", "1...5", "two dots"},
    {"clock_mhz", "1..2:1e-320", "at most 100000 points"},
    {"clock_mhz", "1..2:nan", "above 0"},
    {"units.load", "auto..2", "needs numbers"},
    {"chaining", "none..slot", "needs numbers"},
};

TEST_EACH(a_list_expands_to_standard_spellings, COUNT_OF(lists)) {
    Sweep sweep = {0};
    vary(&sweep, lists[_i].key, lists[_i].typed);
    Buffer values = {0};
    array_each (value, &sweep.axes.items[0].values)
        buffer_printf(&values, "%s ", *value);
    ck_assert_str_eq(buffer_text(&values), lists[_i].expected);
    buffer_free(&values);
    sweep_free(&sweep);
}

TEST_EACH(a_bad_list_says_why, COUNT_OF(refusals)) {
    Sweep sweep = {0};
    Buffer problem = {0};
    ck_assert(!sweep_add_axis(&sweep, refusals[_i].key, refusals[_i].typed, &problem));
    ck_assert_msg(strstr(buffer_text(&problem), refusals[_i].expected), "%s", problem.data);
    ck_assert_uint_eq(sweep.axes.count, 0);
    buffer_free(&problem);
    sweep_free(&sweep);
}

TEST(every_row_equals_a_run_of_its_own) {
    static const char *const machines[] = {"mit mvl=8", "mit mvl=64"};
    Sweep sweep = {0};
    vary(&sweep, "mvl", "8,64");
    vary(&sweep, "n", "1..70");
    Settings settings = machine_named("mit");
    sweep_run(&sweep, &(Experiment){"test.s", DAXPY, .run.host = real_host()}, &settings,
              OWN_LENGTH, WHOLE_SHARD);
    ck_assert_uint_eq(sweep.row_count, 140);
    for (int row = 0; row < 140; row++) {
        int64_t length = row % 70 + 1;
        ck_assert_int_eq(sweep.rows[row].cycles, cycles_of(DAXPY, machines[row / 70], length));
        ck_assert_int_eq((int64_t)sweep.rows[row].flops, 2 * length);
    }
    sweep_free(&sweep);
}

TEST(an_interrupt_leaves_only_finished_rows_in_the_report) {
    static const volatile sig_atomic_t interrupted = 1;
    Sweep sweep = {0};
    vary(&sweep, "n", "1..3");
    Settings settings = machine_named("textbook");
    sweep_run(&sweep, &(Experiment){"test.s", DAXPY, .run.interrupt = &interrupted}, &settings,
              OWN_LENGTH, WHOLE_SHARD);
    ck_assert_uint_eq(sweep_tally(&sweep).finished, 0);
    sweep.rows[1] = (SweepRow){.cycles = 70, .flops = 4, .mflops = 2.5};
    Report report = {0};
    sweep_as_csv(&report, &sweep);
    ck_assert_str_eq(report.text.data, "n,cycles,flops,mflops,status,error\n2,70,4,2.5,halted,\n");
    json_t *json = sweep_as_json(&sweep);
    ck_assert_str_eq(json_string_value(json_object_get(json, "status")), "interrupted");
    ck_assert_uint_eq(json_array_size(json_object_get(json, "rows")), 1);
    json_decref(json);
    report_free(&report);
    sweep_free(&sweep);
}

TEST(csv_quotes_text_and_keeps_formulas_as_text) {
    static const char *const fields[] = {"",      "a,b", "say \"x\"", "1\n2",
                                         "=A1,2", "+1",  "-x",        " @y"};
    Buffer out = {0};
    Csv csv = {&out};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        csv_text(&csv, fields[i]);
    csv_end_row(&csv);
    csv_integer(&csv, -3);
    csv_real(&csv, -0.1);
    csv_end_row(&csv);
    ck_assert_str_eq(out.data,
                     ",\"a,b\",\"say \"\"x\"\"\",\"1\n2\",\"'=A1,2\",'+1,'-x,' @y\n-3,-0.1\n");
    buffer_free(&out);
}

TEST(json_is_written_as_jansson_writes_it_but_for_reals) {
    char every_byte[128];
    for (size_t i = 0; i < sizeof every_byte; i++)
        every_byte[i] = (char)i;
    json_t *json = json_pack("{s:[I,I,i,b,b,n,[],{}],s:{s:o}}", "é\"", (json_int_t)INT64_MIN,
                             (json_int_t)INT64_MAX, 0, 1, 0, "inner", "text",
                             bytes_value(every_byte, sizeof every_byte));
    Buffer out = {0};
    json_add(&out, json, JSON_INDENTED);
    char *expected = json_dumps(json, JSON_INDENT(2));
    ck_assert_str_eq(out.data, expected);
    free(expected);
    json_decref(json);

    json = json_pack("[f,f,f,s]", 0.1, -2.0, 1e20, "</script>");
    buffer_truncate(&out, 0);
    json_add(&out, json, JSON_IN_PAGE);
    ck_assert_str_eq(out.data, "[0.1,-2.0,1e+20,\"\\u003C/script>\"]");
    json_decref(json);
    buffer_free(&out);
}

// Pages are filled by copying one period, which must not show in any element.
TEST_EACH(a_page_holds_its_inputs_pattern, 8) {
    static const uint32_t periods[] = {1, 7, 251, 100000};
    Input input = {.target = REGISTER_SINK,
                   .address = 2 * PAGE_BYTES + 808,
                   .before = PAGE_BYTES + 1600,
                   .size = 2 * PAGE_BYTES,
                   .pattern = {_i % 2 ? TYPE_FLOAT : TYPE_DOUBLE, 257, 4, periods[_i / 2]}};
    Image image = {.inputs = {&input, 1, 1}};
    Memory memory = {.image = &image, .size = 5 * PAGE_BYTES, .commit_limit = 5 * PAGE_BYTES};
    unsigned width = type_size(input.pattern.type);
    size_t wrong = 0;
    for (int64_t at = 0; at < 5 * PAGE_BYTES; at += width) {
        int64_t offset = at - input.address;
        bool inside = offset >= -(int64_t)input.before && offset < input.size;
        uint64_t expected = inside ? pattern_element(&input.pattern, llabs(offset) / width) : 0;
        uint64_t bits = 0;
        wrong += !memory_read(&memory, (uint64_t)at, &bits, width) || bits != expected;
    }
    ck_assert_uint_eq(wrong, 0);
    Holder holder = {.frees = true};
    memory_hold(&memory, &holder);
    holder_finish(&holder);
}
