#include "tests/support/classroom.h"

#include "emu/grade/assignment/key.h"
#include "emu/grade/authoring/authoring.h"
#include "emu/grade/export/export.h"
#include "emu/grade/questions/sheet.h"
#include "tests/support/harness.h"

#define TEST_OF(keys) "format: 1\ntests:\n  - {" keys "}\n"
#define ARRAY_OF(keys) TEST_OF("data: {X: {" keys "}}, expect: {X: 0}")

static const struct {
    const char *text, *says;
} faulty[] = {
    {"name: x\n", "`format: 2` is missing"},
    {"format: 3\n", "reads up to format 2"},
    {"format: 1\n", "needs tests or questions"},
    {"format: 1\ntests: 3\n", ":2:8: error: tests takes a list"},
    {"format: 1\ntests: [3]\n", "a test is written as"},
    {"format: 1\nreference: none.s\n", ":2:12: error: cannot read"},
    {TEST_OF("pionts: 1"), "did you mean 'points'?"},
    {TEST_OF("points: -1"), "points takes a number from 0"},
    {TEST_OF("points: nan"), "points takes a number from 0"},
    {TEST_OF("points: 1, Points: 2"), "already set"},
    {TEST_OF("hidden: maybe"), "true or false"},
    {TEST_OF("name: a"), "checks nothing"},
    {"format: 1\ntests: [{name: a, max_cycles: 1}, {name: a, max_cycles: 1}]\n", "already used"},
    {TEST_OF("machine: crai1"), "unknown preset"},
    {TEST_OF("machine: none.yaml"), ":3:15: error: there is no machine file"},
    {TEST_OF("set: {lanez: 2}"), "lanes"},
    {TEST_OF("set: {net.topology: 'mush:2'}"), ":3:11: error: unknown topology"},
    {TEST_OF("machine: textbook, max_cycles: 5"), "here they are free"},
    {TEST_OF("max_cycle_ratio: 2"), "needs a reference"},
    {TEST_OF("max_cycles: 9, zero_cycles: 9"), "must be above"},
    {TEST_OF("zero_cycles: 9"), "partial credit starts"},
    {TEST_OF("require: [FLY]"), "neither an instruction"},
    {TEST_OF("require: [[LV, FLY]]"), "neither an instruction"},
    {TEST_OF("require: [{any: [LV]}]"), "an inner list"},
    {TEST_OF("require: [[]]"), "names an instruction"},
    {"format: 2\nencoding: klingon\n", "is not an encoding"},
    {ARRAY_OF("length: 1, tolerance: 1"), "[relative, absolute]"},
    {TEST_OF("data: {XS: {length: 1}}, outputs: [XZ]"), "not one of the arrays"},
    {TEST_OF("data: {X: {length: 1}}, outputs: [X]"), "no expected values"},
    {TEST_OF("data: {X: {length: 1}}, outputs: {X: [1]}"), "from 0 to 0"},
    {TEST_OF("data: {V1: {length: 1}}"), "cannot be a label"},
    {TEST_OF("data: {X: {length: 2, at: 8}, Y: {length: 1, at: 16}}"), "X and Y overlap"},
    {ARRAY_OF("type: double"), "needs a length"},
    {ARRAY_OF("length: 2^6"), "exclusive or"},
    {ARRAY_OF("length: N"), "'N' is not defined"},
    {ARRAY_OF("length: -1"), "cannot have -1 elements"},
    {ARRAY_OF("length: 1.5"), "not a whole number"},
    {ARRAY_OF("length: 1000000000"), "at most 256 MiB"},
    {ARRAY_OF("length: 3, values: [1, 2]"), "these are 2 values"},
    {ARRAY_OF("type: byte, length: 1"), "the types are"},
    {ARRAY_OF("type: int32, values: [3000000000]"), "does not fit in an int32"},
    {ARRAY_OF("type: int16, length: 1, random: [0, 5000], scale: 8"), "once scaled"},
    {ARRAY_OF("type: float, values: [1e39]"), "too large for a float"},
    {ARRAY_OF("length: 1, random: [2, 1]"), "the lowest first"},
    {ARRAY_OF("values: [1], random: [1, 2]"), "only one of"},
    {ARRAY_OF("values: [[1], [2]]"), "one for each node"},
    {TEST_OF("machine: nyu, data: {X: {length: 1}}"), "needs a place"},
    {"format: 1\nreference: solution.s\ndefine: {N: 2}\ndata: {A: {length: 1}, X: {length: N}, Y: "
     "{length: N}}\n"
     "tests: [{outputs: [X]}]\n",
     "list Y under outputs or scratch"},
    {"format: 1\nquestions: [{ask: cycles}]\n", "needs a listing"},
    {"format: 1\nquestions: [{listing: starter.s, ask: speed}]\n", "ask takes"},
    {"format: 1\nquestions: [{listing: starter.s, vary: {lanes: 0}}]\n", "lanes"},
};

TEST_EACH(a_faulty_assignment_is_refused_with_its_cause, COUNT_OF(faulty)) {
    Assignment assignment;
    Diagnostics diagnostics = {0};
    ck_assert(!assignment_parse(LABS "/template/a.yaml", faulty[_i].text, real_host(), &assignment,
                                &diagnostics));
    Buffer text = {0};
    diagnostics_render(&diagnostics, false, &text);
    ck_assert_msg(strstr(buffer_text(&text), faulty[_i].says), "%s", buffer_text(&text));
    buffer_free(&text);
    diagnostics_free(&diagnostics);
    assignment_free(&assignment);
}

// Handouts hold seeds and expected values, so these numbers may never change.
TEST(generated_data_is_the_same_in_every_release) {
    Assignment assignment =
        assignment_from(TEST_OF("seed: 5, max_cycles: 1, data: {D: {length: 1, random: [0, 1]}, "
                                "I: {type: int32, length: 2, random: [-100, 100]}, P: {type: "
                                "int64, length: 4, permutation: true, scale: 8}}"));
    Buffer text = {0};
    array_each (array, &assignment.tests.items[0].arrays)
        for (size_t i = 0; i < array->length; i++) {
            element_print(&text, array->type, array_element(array, array->initial, i));
            buffer_add_char(&text, ' ');
        }
    ck_assert_str_eq(text.data, "0.4654640622411933 0 49 0 24 8 16 ");
    buffer_free(&text);
    assignment_free(&assignment);
}

TEST(nodes_get_their_own_data_unless_it_is_shared) {
    Assignment assignment =
        assignment_from(TEST_OF("max_cycles: 1, set: {net.topology: 'ring:3'}, data: {OWN: "
                                "{length: NODES + MVL, random: [0, 1]}, "
                                "SAME: {length: 2, random: [0, 1], shared: true}}"));
    const DataArray *arrays = assignment.tests.items[0].arrays.items;
    ck_assert_uint_eq(arrays[0].length, 67);
    ck_assert_mem_ne(arrays[0].initial, arrays[0].initial + array_bytes(&arrays[0]), 16);
    ck_assert_mem_eq(arrays[1].initial, arrays[1].initial + 2 * array_bytes(&arrays[1]), 16);
    assignment_free(&assignment);
}

static const char *const lab_names[] = {"strip-mining", "chaining",    "masks",       "banks",
                                        "collective",   "convolution", "rvv-function"};

static void unpack(const Package *package) {
    array_each (member, &package->members)
        put_file(member->name, buffer_text(&member->bytes));
}

TEST(an_include_that_moves_into_the_handout_keeps_its_label) {
    Assignment assignment = assignment_at(LABS "/template/assignment.yaml");
    TextFile starter = {LABS "/template/s.s", "top: .include \"../chaining/listing.s\"\n"};
    Sources sources = gather_sources(&assignment, &starter);
    ck_assert_uint_eq(sources.files.count, 2);
    ck_assert_str_eq(sources.files.items[0].text, "top:        .include \"listing.s\"\n");
    assignment_free(&assignment);
}

TEST_EACH(a_frozen_lab_grades_as_the_lab_does, COUNT_OF(lab_names)) {
    enter_scratch();
    Arena arena = {0};
    Assignment lab = assignment_at(arena_printf(&arena, LABS "/%s/assignment.yaml", lab_names[_i]));
    Package package = {0};
    Diagnostics none = {0};
    ck_assert(package_frozen(&lab, true, &package, &none));
    unpack(&package);
    Assignment frozen = assignment_at("assignment.yaml");
    const char *wrong = arena_printf(&arena, LABS "/%s/wrong", lab_names[_i]);
    Results first = grade_path(&lab, wrong);
    Results second = grade_path(&frozen, wrong);
    ck_assert_uint_ge(first.submissions.count, 3);
    for (size_t i = 0; i < first.submissions.count; i++)
        for (size_t item = 0; item < first.items.count; item++) {
            const Mark *a = &first.submissions.items[i].marks[item];
            const Mark *b = &second.submissions.items[i].marks[item];
            ck_assert(a->verdict == b->verdict && a->score == b->score && a->cycles == b->cycles);
            ck_assert_str_eq(a->message, b->message);
        }
    results_free(&first);
    results_free(&second);
    assignment_free(&lab);
    assignment_free(&frozen);
    package_free(&package);
    arena_free(&arena);
    leave_scratch();
}

#define QUESTIONS                                                                                  \
    "format: 1\nmachine: textbook\nquestions:\n"                                                   \
    "  - {name: time, listing: ../chaining/listing.s, vary: {n: 65..1000}}\n"                      \
    "  - {listing: ../chaining/listing.s, ask: convoys}\n"                                         \
    "  - {listing: ../chaining/listing.s, ask: chimes}\n"                                          \
    "  - {listing: ../chaining/listing.s, ask: t_start}\n"                                         \
    "  - {listing: ../chaining/listing.s, ask: n_half}\n"

TEST(each_student_has_a_variant_whose_key_is_the_books) {
    Assignment assignment = assignment_from(QUESTIONS);
    const Question *questions = assignment.questions.items;
    static const char *const ids[] = {"1001", "1002", "1003", "1001-Wang", "1001王"};
    int64_t lengths[COUNT_OF(ids)];
    Diagnostics none = {0};
    double key = 0;
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        Variant variant = question_variant(&assignment, questions, ids[i]);
        int64_t n = lengths[i] = variant.length;
        ck_assert(question_key(&assignment, questions, &variant, &key, &none));
        ck_assert_int_eq((int64_t)key, (n + 63) / 64 * (49 + 15) + 3 * n);
    }
    ck_assert(lengths[0] != lengths[1] && lengths[1] != lengths[2]);
    ck_assert(lengths[0] == lengths[3] && lengths[0] == lengths[4]);
    static const double figures[] = {0, 3, 3, 49, 13};
    for (size_t i = 1; i < COUNT_OF(figures); i++) {
        Variant variant = question_variant(&assignment, &questions[i], "1001");
        ck_assert(question_key(&assignment, &questions[i], &variant, &key, &none));
        ck_assert_double_eq(key, figures[i]);
    }
    assignment_free(&assignment);
}

static const struct {
    const char *text;
    Verdict verdict;
    const char *says;
} answers[] = {
    {"Answer 4: 49\n", VERDICT_PASSED, ""},
    {"; answer question 4 = 49.0 cycles\n", VERDICT_PASSED, ""},
    {"答案４：４９个周期\r\n", VERDICT_PASSED, ""},
    {"4. 49\n", VERDICT_PASSED, ""},
    {"Answer 4: __49__\nAnswer 4: 49\n", VERDICT_PASSED, ""},
    {"test: questions for 7\ntest: questions for 8\n", VERDICT_ERROR, "several students"},
    {"Answer 4: 48\n", VERDICT_WRONG, "the answer is 49"},
    {"Answer 4:\nAnswer 41: 49\n4: LV V1,R1\n", VERDICT_ERROR, "No answer"},
    {"Answer 4: 49 + 15\n", VERDICT_ERROR, "a.txt:1: '49 + 15' is not one plain number"},
    {"Answer 4: 49\nAnswer 4: 50\n", VERDICT_ERROR, "a.txt:2: this is a second"},
};

TEST_EACH(answers_are_read_as_people_write_them, COUNT_OF(answers)) {
    enter_scratch();
    Assignment assignment = assignment_from(QUESTIONS);
    put_file("a.txt", answers[_i].text);
    Results results = grade_path(&assignment, "a.txt");
    const Mark *mark = &results.submissions.items[0].marks[3];
    ck_assert_msg(mark->verdict == answers[_i].verdict && strstr(mark->message, answers[_i].says),
                  "%s", mark->message);
    results_free(&results);
    assignment_free(&assignment);
    leave_scratch();
}

static const struct {
    const char *text, *scores;
} unclear[] = {{"Answer 4: 6 + 43 = 49\n", "a=?"},
               {"Answer 4: 48\nAnswer 4: 49\n", "a=?"},
               {"Answer 4: 48\n", "a=0"},
               {"Answer 4:\n", "a=0"}};

TEST_EACH(only_an_unclear_answer_needs_a_human, COUNT_OF(unclear)) {
    enter_scratch();
    Assignment assignment = assignment_from(QUESTIONS);
    put_file("a.txt", unclear[_i].text);
    Results results = grade_path(&assignment, "a.txt");
    expect_scores(&results, unclear[_i].scores);
    results_free(&results);
    assignment_free(&assignment);
    leave_scratch();
}

TEST(the_sheets_of_two_students_need_a_human) {
    enter_scratch();
    Assignment assignment = assignment_from(QUESTIONS);
    Buffer sheets = {0};
    write_sheet(&assignment, "1001", &sheets);
    write_sheet(&assignment, "1002", &sheets);
    put_bytes("a.txt", sheets);
    Results results = grade_path(&assignment, "a.txt");
    expect_scores(&results, "a=?");
    results_free(&results);
    assignment_free(&assignment);
    leave_scratch();
}

TEST(a_sheet_is_marked_against_the_variant_that_it_names) {
    enter_scratch();
    Assignment assignment = assignment_from(QUESTIONS);
    Variant variant = question_variant(&assignment, assignment.questions.items, "1002");
    Diagnostics none = {0};
    double key = 0;
    ck_assert(question_key(&assignment, assignment.questions.items, &variant, &key, &none));
    Buffer sheet = {0};
    write_sheet(&assignment, "1002", &sheet);
    ck_assert(sheet_is_blank(sheet.data));
    buffer_printf(&sheet, "Answer 1: %g\n", key);
    ck_assert(!sheet_is_blank(sheet.data));
    put_bytes("1001.txt", sheet);
    Results results = grade_path(&assignment, "1001.txt");
    ck_assert_int_eq(results.submissions.items[0].marks[0].verdict, VERDICT_PASSED);
    results_free(&results);
    assignment_free(&assignment);
    leave_scratch();
}

// Hidden tests that the program passes, fails, and is slow on leave the same output.
TEST_EACH(an_export_does_not_depend_on_hidden_tests, 4) {
    static const char *const formats[] = {"junit", "autolab", "prairielearn", "gradescope"};
    Assignment assignment = assignment_at(LABS "/banks/assignment.yaml");
    Results results = grade_path(&assignment, LABS "/banks/solution.s");
    const Exporter *exporter = exporter_named(formats[_i], NULL);
    Mark *hidden = &results.submissions.items[0].marks[2];
    const Mark marks[] = {*hidden, {VERDICT_WRONG, 0, 5, "secret"}, {VERDICT_SLOW, 1, 99, ""}};
    Report reports[COUNT_OF(marks)] = {0};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        *hidden = marks[i];
        export_results(exporter, &results, false, &reports[i]);
        // Gradescope holds back the rest itself.
        const char *from = exporter->write == write_gradescope ? "\"leaderboard\"" : "";
        ck_assert_str_eq(strstr(reports[i].text.data, from), strstr(reports[0].text.data, from));
    }
    Report published = {0};
    export_results(exporter, &results, true, &published);
    ck_assert_ptr_nonnull(strstr(published.text.data, "fast and smaller"));
    report_free(&published);
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        report_free(&reports[i]);
    results_free(&results);
    assignment_free(&assignment);
}
