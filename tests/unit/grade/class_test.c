#include "tests/support/classroom.h"

#include <sys/stat.h>
#include <unistd.h>

static const struct {
    const char *entry;
    bool is_folder, late;
    const char *id, *name, *file;
} entries[] = {
    {"doejane_123_4567_daxpy.s", false, false, "123", "doejane", "daxpy.s"},
    {"doejane_LATE_123_4567_lab_1_2_x-1.s", false, true, "123", "doejane", "lab_1_2_x-1.s"},
    {"de_la_cruz_007_1_a.s", false, false, "007", "de_la_cruz", "a.s"},
    {"doejane_123_text.html", false, false, "123", "doejane", "text.html"},
    {"Jane Doe_55_assignsubmission_file", true, false, "55", "Jane Doe", NULL},
    {"张三_55_assignsubmission_file_", true, false, "55", "张三", NULL},
    {"A_1_2_B_55_assignsubmission_file_my_lab.s", false, false, "55", "A_1_2_B", "my_lab.s"},
    {"2021001-张三.zip", false, false, "2021001-张三", "", "2021001-张三.zip"},
    {"LATE_anon_aB3xZ_45_a.s", false, true, "anon_aB3xZ", "", "a.s"},
    {"Lab 3_aash_attempt_2026-10-05-09-00-01_a_b.s", false, false, "aash", "", "a_b.s"},
    {"Default group_assignsubmission_file", true, false, "Default group", "Default group", NULL},
    {"lab_3_2021001_张三.s", false, false, "lab_3_2021001_张三", "", NULL},
    {"ann.s.txt", false, false, "ann", "", "ann.s.txt"},
    {"jane.doe", true, false, "jane.doe", "", NULL},
    {"lab_1.v2.s", false, false, "lab_1.v2", "", "lab_1.v2.s"},
};

TEST_EACH(names_say_whose_a_file_is, COUNT_OF(entries)) {
    Arena arena = {0};
    Naming naming = naming_of(&arena, entries[_i].entry, entries[_i].is_folder);
    Student student = naming.student;
    ck_assert_str_eq(student.id, entries[_i].id);
    ck_assert_str_eq(student.name, entries[_i].name);
    ck_assert_int_eq(student.late, entries[_i].late);
    ck_assert(!entries[_i].file || strcmp(naming.file, entries[_i].file) == 0);
    arena_free(&arena);
}

// Grades a path against the template, which is out of 4, and leaves the scratch folder. `says` is
// in the first submission's first message.
static void expect_class(const char *path, const char *scores, const char *says) {
    Assignment assignment = assignment_at(LABS "/template/assignment.yaml");
    Results results = grade_path(&assignment, path);
    expect_scores(&results, scores);
    const char *message = results.submissions.items[0].marks[0].message;
    ck_assert_msg(strstr(message, says), "%s", message);
    results_free(&results);
    assignment_free(&assignment);
    leave_scratch();
}

#define INCLUDING(name) ".include \"" name "\"\n"

static const struct {
    const char *files[13];
    const char *scores, *says;
} classes[] = {
    {{"b_2_9_main-1.s", INCLUDING("Body.inc"), "b_2_8_body-2.inc", RIGHT_DAXPY, "a_LATE_1_7_x.s",
      "HALT", "b_2_10_report.pdf", "%PDF-"},
     "1=0 2=4",
     "Y[0]"},
    {{"a/main.s", ".include “body.s”\n", "a/body.s", RIGHT_DAXPY, "b/main.s",
      "start: " INCLUDING("body.s"), "b/body.s", RIGHT_DAXPY, "c/main.s", "1. " INCLUDING("body.s"),
      "c/body.s", RIGHT_DAXPY},
     "a=4 b=4 c=4",
     ""},
    {{"Li_5_assignsubmission_file/lab/a.s", RIGHT_DAXPY,
      "Li_5_assignsubmission_onlinetext/onlinetext.html", "hi", "Wu_6_assignsubmission_file_a.s",
      RIGHT_DAXPY},
     "5=4 6=4",
     ""},
    {{"class/a.s", RIGHT_DAXPY, "class/b.s", "", "__MACOSX/class/._a.s", "x", "class/.DS_Store",
      "x"},
     "a=4 b=0",
     ""},
    {{"ann/a.s", RIGHT_DAXPY, "ann/b.s", "HALT"}, "ann=?", "Several files could be the answer"},
    {{"ann/a.s", RIGHT_DAXPY, "ann/copy/a.s", RIGHT_DAXPY, "ann/notes.txt", "x"}, "ann=4", ""},
    {{"ann/src/a.s", INCLUDING("../lib/b.s"), "ann/lib/b.s", RIGHT_DAXPY, "bob/a.txt", RIGHT_DAXPY},
     "ann=4 bob=4",
     ""},
    {{"ann/a.s", INCLUDING("../bob/a.s"), "bob/a.s", RIGHT_DAXPY},
     "ann=0 bob=4",
     "not one of the submitted"},
    {{"ann.s", INCLUDING("bob.s"), "bob.s", RIGHT_DAXPY},
     "ann=0 bob=4",
     "not one of the submitted"},
    {{"ann.s", INCLUDING(LABS "/template/solution.s")}, "ann=0", "not one of the submitted"},
    {{"ann.s",
      "\x7f"
      "ELF\x81\xff\xff",
      "bob.docx", "PK", "cy.s", RIGHT_DAXPY},
     "ann=? bob=? cy=4",
     "not text"},
    {{"ann.zip", "not a zip", "bob.s", RIGHT_DAXPY}, "ann=? bob=4", "not a zip file"},
    {{"\xd5\xc5\xc8\xfd/\xd7\xf7\xd2\xb5.s", RIGHT_DAXPY, "李四.s", RIGHT_DAXPY},
     "[D5][C5][C8][FD]=4 李四=4",
     ""},
    {{"a_lab_1_2_x.s", RIGHT_DAXPY, "b_lab_1_2_x.s", RIGHT_DAXPY, "c_2026_10_05.s", RIGHT_DAXPY},
     "a_lab_1_2_x=4 b_lab_1_2_x=4 c_2026_10_05=4",
     ""},
    {{"download/a_1_2_x.s", RIGHT_DAXPY, "download/b_3_4_x.s", RIGHT_DAXPY}, "1=4 3=4", ""},
    {{"ann/src/a.s", RIGHT_DAXPY, "ann/doc/notes.txt", "x"}, "ann=4", ""},
    {{"os_3_21_a.s", RIGHT_DAXPY, "os_4_22_b.s", "HALT"}, "os_3_21_a=4 os_4_22_b=0", ""},
    {{". Wulan_52_assignsubmission_file/a.s", RIGHT_DAXPY, "README.md", "x", "grades.csv", "x"},
     "52=4",
     ""},
    {{"anon_aB3xZ_1_a.s", RIGHT_DAXPY, "anon_Ab3xZ_2_a.s", "HALT"},
     "anon_Ab3xZ=0 anon_aB3xZ=4",
     "Y[0]"},
    {{"Jose\u0301.s", RIGHT_DAXPY, "Jos\u00e9.pdf", "x"}, "Jos\u00e9=4", ""},
    {{"2021001-li.s", RIGHT_DAXPY, "report 2021001.pdf", "x"}, "2021001-li=4", ""},
    {{"L_1_a_b_attempt_2026-10-05-09-00-01_a.s", "HALT", "L_1_a_b_attempt_2026-10-06-09-00-01_a.s",
      RIGHT_DAXPY, "L_1_c_b_attempt_2026-10-05-09-00-01_a.s", "HALT",
      "L_1_d_attempt_2026-10-05-09-00-01.txt", "Name: D (d)"},
     "a_b=4 c_b=0 d=?",
     ""},
    {{"ann/a.s.txt", RIGHT_DAXPY, "ann/notes.txt", "x", "bob/notes.txt", "To do"},
     "ann=4 bob=?",
     ""},
    {{"ann.s", "LV V1\xa3\xacR1", "bob.s", "LV V1 ; \xd7\xf7\xd2"}, "ann=? bob=0", ""},
    {{"cs_1_2021001_a.s", RIGHT_DAXPY, "cs_1_2021002_b.s", RIGHT_DAXPY, "se_2_2021003_c.s", "HALT"},
     "cs_1_2021001_a=4 cs_1_2021002_b=4 se_2_2021003_c=0",
     ""},
    {{"download/a_1_2_x.s", RIGHT_DAXPY, "download/b_3_4_x.s", "HALT", "a.csv", "x"},
     "1=4 3=0",
     ""},
    // These two cannot be folders.
    {{"../bob.s", "HALT", "/bob/x.s", "HALT", "ann/../bob/x.s", RIGHT_DAXPY, "bob/a.s",
      RIGHT_DAXPY},
     "ann=? bob=4",
     "points outside"},
    {{"ann\\lab\\a.s", RIGHT_DAXPY, "./bob.s", RIGHT_DAXPY}, "ann=4 bob=4", ""},
};

TEST_EACH(a_zip_is_a_class, COUNT_OF(classes)) {
    enter_scratch();
    put_bytes("class.zip", zip_of(classes[_i].files));
    expect_class("class.zip", classes[_i].scores, classes[_i].says);
}

TEST_EACH(a_folder_is_the_same_class, COUNT_OF(classes) - 2) {
    enter_scratch();
    for (const char *const *file = classes[_i].files; *file; file += 2)
        put_file(file[0], file[1]);
    expect_class(access("class", F_OK) == 0 ? "class" : ".", classes[_i].scores, classes[_i].says);
}

TEST(names_are_converted_from_the_named_encoding) {
    Arena arena = {0};
    ck_assert_str_eq(decode_name(&arena, "\xd5\xc5\xc8\xfd\\\x95\x5c.s", "gbk"), "张三/昞.s");
    ck_assert_str_eq(decode_name(&arena, "李四.s", "gbk"), "李四.s");
    ck_assert_str_eq(decode_name(&arena, "\x95\x5c.s", NULL), "[95][5C].s");
    arena_free(&arena);
}

TEST_EACH(an_untouched_starter_beats_no_answer, 4) {
    static const char *const beside[][3] = {{"ann/mine.s", RIGHT_DAXPY, "ann=4"},
                                            {"ann/mine.txt", RIGHT_DAXPY, "ann=4"},
                                            {"ann/mine.pdf", "%PDF-", "ann=?"},
                                            {"ann/README", "x", "ann=0"}};
    enter_scratch();
    Assignment assignment = assignment_at(LABS "/template/assignment.yaml");
    put_file("ann/starter.s", assignment.starter.text);
    put_file(beside[_i][0], beside[_i][1]);
    assignment_free(&assignment);
    expect_class(".", beside[_i][2], "");
}

TEST(a_zip_marks_its_names_as_utf8_and_has_no_time_zone) {
    setenv("TZ", "UTC-14", 1);
    Buffer east = ZIP_OF("张三.s", "x");
    setenv("TZ", "UTC+12", 1);
    Buffer west = ZIP_OF("张三.s", "x");
    unsetenv("TZ");
    ck_assert(east.length == west.length && memcmp(east.data, west.data, east.length) == 0);
    ck_assert(east.data[7] & 8);
    buffer_free(&east);
    buffer_free(&west);
}

static Buffer zip_around(const char *name, Buffer inner) {
    ZipMember members[] = {{name, inner}, {"zed.s", {RIGHT_DAXPY, strlen(RIGHT_DAXPY)}}};
    Buffer zip = {0};
    ck_assert_ptr_null(zip_write(members, 1 + (strncmp(name, "ann", 3) == 0), &zip));
    buffer_free(&inner);
    return zip;
}

TEST_EACH(zips_nest_three_deep, 4) {
    enter_scratch();
    Buffer zip = ZIP_OF("a.s", INCLUDING("b.inc"), "b.inc", RIGHT_DAXPY);
    for (int depth = 0; depth < _i; depth++)
        zip = zip_around("inner.zip", zip);
    put_bytes("class.zip", zip_around("ann.zip", zip));
    expect_class("class.zip", _i < 3 ? "ann=4 zed=4" : "ann=? zed=4",
                 _i < 3 ? "" : "too many other zip");
}

TEST_EACH(a_zip_bomb_costs_one_submission, 3) {
    enter_scratch();
    Buffer blanks = {0};
    buffer_repeat(&blanks, ' ', LIMIT_SUBMITTED_FILE_BYTES + 1);
    Buffer bomb = _i ? zip_around("a.s", blanks) : blanks;
    // The last one understates its size, in both places.
    const uint32_t size = LIMIT_SUBMITTED_FILE_BYTES + 1;
    for (size_t at = 0; _i == 2 && at + sizeof size <= bomb.length; at++)
        if (memcmp(bomb.data + at, &size, sizeof size) == 0)
            memcpy(bomb.data + at, &(uint32_t){10}, sizeof size);
    put_bytes("class.zip", zip_around(_i ? "ann.zip" : "ann.s", bomb));
    expect_class("class.zip", "ann=? zed=4",
                 _i == 2 ? "a.s: it is" : "larger than a submission may be");
}

TEST(too_many_files_cost_one_submission) {
    enter_scratch();
    Arena arena = {0};
    ZipMember members[LIMIT_SUBMISSION_FILES + 1];
    for (size_t i = 0; i < COUNT_OF(members); i++)
        members[i] = (ZipMember){arena_printf(&arena, "%zu.txt", i)};
    Buffer zip = {0};
    ck_assert_ptr_null(zip_write(members, COUNT_OF(members), &zip));
    put_bytes("class.zip", zip_around("ann.zip", zip));
    arena_free(&arena);
    expect_class("class.zip", "ann=? zed=4", "more than 1000 files");
}

TEST(a_damaged_entry_costs_one_submission) {
    enter_scratch();
    Buffer zip = ZIP_OF("ann.s", RIGHT_DAXPY, "bob.s", RIGHT_DAXPY);
    size_t extra = (unsigned char)zip.data[28];
    memset(zip.data + 30 + strlen("ann.s") + extra, 0xff, 20);
    put_bytes("class.zip", zip);
    expect_class("class.zip", "ann=? bob=4", "damaged");
}

TEST(links_stay_inside_and_pipes_are_not_read) {
    enter_scratch();
    put_file("ann/a.s", INCLUDING("body.inc"));
    put_file("cy/a.s", INCLUDING("body.inc"));
    put_file("cy/.real", RIGHT_DAXPY);
    put_file("dee/a.s", INCLUDING("lab/solution.s"));
    put_file("gus/a.s", RIGHT_DAXPY);
    ck_assert(symlink(LABS "/template/solution.s", "ann/body.inc") == 0 &&
              symlink(LABS "/template/solution.s", "bob.s") == 0 &&
              symlink(".real", "cy/body.inc") == 0 && symlink(LABS "/template", "dee/lab") == 0 &&
              symlink("gus", "eve") == 0 && mkfifo("fay.s", 0600) == 0 &&
              symlink(".", "gus/again") == 0);
    expect_class(".", "ann=? bob=? cy=4 dee=0 eve=? fay=? gus=4", "symbolic link");
}

TEST_EACH(a_zip_named_for_a_student_is_theirs_unless_it_holds_a_class, 4) {
    static const char *const zips[][3] = {{"2021001-li.zip", "report.txt", "2021001-li=4"},
                                          {"doe_123_456_lab.zip", "report.txt", "123=4"},
                                          {"20261005-lab.zip", "bob.s", "ann=4 bob=0"},
                                          {"lab.zip", "bob.txt", "ann=4 bob=0"}};
    enter_scratch();
    put_bytes(zips[_i][0], ZIP_OF("ann.s", RIGHT_DAXPY, zips[_i][1], "HALT"));
    expect_class(zips[_i][0], zips[_i][2], "");
}

TEST_EACH(a_lone_download_inside_is_the_class, 2) {
    enter_scratch();
    Buffer download = ZIP_OF("a_1_2_x.s", RIGHT_DAXPY, "b_3_4_x.s", "HALT");
    put_bytes(_i ? "week.zip" : "week/submissions.zip",
              _i ? zip_around("submissions.zip", download) : download);
    expect_class(_i ? "week.zip" : "week", "1=4 3=0", "");
}
