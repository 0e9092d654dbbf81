#include "tests/support/test.h"

#include "emu/grade/gradebook/gradebook.h"
#include "isa/support/random.h"

#include <iconv.h>
#include <string.h>

#define CANVAS_HEAD                                                                                \
    "Student,ID,SIS User ID,Quiz (7),lab (81)\r\n,,,,Manual Posting\r\n    Points "                \
    "Possible,,,5,4\r\n"

typedef struct {
    const char *before, *after; // NULL if nothing changes
    Student students[3];        // they score 3.5, 4 and 0
    size_t unmatched;
    Wanted wanted;
} Case;

static const Case cases[] = {
    {CANVAS_HEAD "\"Doe, J\",1,2,2,\r\n\"Roe, \"\"R\"\"\",2,1,1,\"1.00\"\r\nAbsent,3,,,\r\n",
     CANVAS_HEAD "\"Doe, J\",1,2,2,3.5\r\n\"Roe, \"\"R\"\"\",2,1,1,4\r\nAbsent,3,,,\r\n",
     {{"1", "doej", PLATFORM_CANVAS}, {"2", "roer", PLATFORM_CANVAS}, {"9", "x", PLATFORM_CANVAS}},
     1},
    {"Identifier,Full name,ID number,Grade,Maximum Grade\nParticipant 5,Li,6,,4.00\nParticipant "
     "6,Wu,5,,4.00",
     "Identifier,Full name,ID number,Grade,Maximum Grade\nParticipant 5,Li,6,3.5,4.00\nParticipant "
     "6,Wu,5,4,4.00",
     {{"5", "Li", PLATFORM_MOODLE}, {"6", "Wu", PLATFORM_MOODLE}}},
    {"编号,全名,成绩\n参与者5,张三,\n参与者6,李四,\n",
     "编号,全名,成绩\n参与者5,张三,3.5\n参与者6,李四,\n",
     {{"5", "张三", PLATFORM_MOODLE}}},
    // A participant id is not an id number, so only the name can match here.
    {"Full name,ID number,lab\nLi,6,-\nWu,5,-\n",
     "Full name,ID number,lab\nLi,6,3.5\nWu,5,-\n",
     {{"5", "Li", PLATFORM_MOODLE}}},
    {"ID;Name;Bewertung;Bestwertung\nTeilnehmer/in5;Li, A;;4,00\n",
     "ID;Name;Bewertung;Bestwertung\nTeilnehmer/in5;Li, A;3,5;4,00\n",
     {{"5", "", PLATFORM_MOODLE}},
     0,
     {.column = "Bewertung"}},
    {"id,lab,max\na,,\"4,00\"\n", "id,lab,max\na,\"3,5\",\"4,00\"\n", {{"a", ""}}},
    {"第一次实验\n\n序号\t学号\t姓名\t实验\n1\t=\"0021\"\t张三\n2\t'21\t李四\t\n",
     "第一次实验\n\n序号\t学号\t姓名\t实验\n1\t=\"0021\"\t张三\t3.5\n2\t'21\t李四\t4\n",
     {{"0021-张三", ""}, {"21李四", ""}, {"021", ""}},
     1,
     {.column = "实验"}},
    {"id,note,x\ra,\"two\rlines\",\r B ,,\r",
     "id,note,x\ra,\"two\rlines\",3.5\r B ,,4\r",
     {{"a", ""}, {"b", ""}},
     0,
     {.column = "3"}},
    {"No,Name,lab\n5,Wu,\n6,Li,\n",
     "No,Name,lab\n5,Wu,\n6,Li,3.5\n",
     {{"5", "Li", PLATFORM_MOODLE}}},
    {"Identifier,Full name,lab\nParticipant 5,Li,\nParticipant 200,Wu,\n",
     "Identifier,Full name,lab\nParticipant 5,Li,3.5\nParticipant 200,Wu,\n",
     {{"5", "Li", PLATFORM_MOODLE}, {"6", "Wu", PLATFORM_MOODLE}},
     1},
    {"First name,Last name,Assignment: lab (Real)\nAn,Li,-\n三,张,-\n",
     "First name,Last name,Assignment: lab (Real)\nAn,Li,3.5\n三,张,4\n",
     {{"5", "An Li", PLATFORM_MOODLE}, {"6", "张三", PLATFORM_MOODLE}}},
    {"id,name,x,\na,Roe,1,extension\nb,Doe,EX,\n",
     "id,name,x,\na,Roe,3.5,extension\nb,Doe,EX,\n",
     {{"a", ""}, {"b", ""}},
     1,
     {.column = "3"}},
    {"id，name，lab\na，张三\nb，李四，\nc，王五\n",
     "id，name，lab\na，张三，3.5\nb，李四，4\nc，王五\n",
     {{"a", ""}, {"b", ""}}},
    {"id；name；lab\na；Li, A；\n", "id；name；lab\na；Li, A；3,5\n", {{"a", ""}}},
    {"id,name,lab\na，张三，\nb,李四，\n",
     "id,name,lab\na，张三，3.5\nb,李四，4\n",
     {{"a", ""}, {"b", ""}}},
    // In GB18030 the middle of 埃琠 has the bytes of a full-width comma.
    {"id，name，lab\na，埃琠，\n", "id，name，lab\na，埃琠，3.5\n", {{"a", ""}}},
    {"id,评语，备注,lab\na,很好，继续,\nb,好，快,\n",
     "id,评语，备注,lab\na,很好，继续,3.5\nb,好，快,4\n",
     {{"a", ""}, {"b", ""}}},
    {"id,note,lab\na,很好，继续\nb,好\n",
     "id,note,lab\na,很好，继续,3.5\nb,好,4\n",
     {{"a", ""}, {"b", ""}}},
    {"id,class,lab,final\na,Sec 1, Fall,,90\nb,2,,\n",
     "id,class,lab,final\na,Sec 1, Fall,,90\nb,2,4,\n",
     {{"a", ""}, {"b", ""}},
     1},
    // Row numbers and old marks are not ids, and a total is not the lab's column.
    {"Name,ID,lab0,lab\nAl,2021001,2,\nBo,2021002,1,\n", NULL, {{"1", ""}, {"2", ""}}, 2},
    {"ID,L a b,Grade\na,,91\n", "ID,L a b,Grade\na,3.5,91\n", {{"a", ""}}},
    {"序号,学号,姓名,成绩\n1,2021001,张三,\n2,2021002,李四,\n3,2021003,王五,\n",
     "序号,学号,姓名,成绩\n1,2021001,张三,3.5\n2,2021002,李四,4\n3,2021003,王五,0\n",
     {{"计科2101-2021001-张三", ""}, {"李四2021002", ""}, {"王五实验3", ""}}},
    // The name contradicts the id, there are two ids, and the name is only part of another.
    {"学号,姓名,lab\n2021001,张三,\n2021002,李四,\n2021003,王五,\n",
     NULL,
     {{"2021001-李四", ""}, {"2021002_2021003", ""}, {"张三丰", ""}},
     3},
    {"Username,lab\nanna,\nbert,\n",
     "Username,lab\nanna,\nbert,0\n",
     {{"anna2", ""}, {"anna.lee", ""}, {"lab3_Bert", ""}},
     2},
    // A group's id is not a participant's, and Canvas gives a group one member's.
    {"Identifier,Full name,Group,Grade\nParticipant 1,Al,B,\nParticipant 2,Bo,A,\nParticipant "
     "3,Cy,A,\n",
     "Identifier,Full name,Group,Grade\nParticipant 1,Al,B,4\nParticipant 2,Bo,A,3.5\nParticipant "
     "3,Cy,A,3.5\n",
     {{"1", "A", PLATFORM_MOODLE}, {"2", "B", PLATFORM_MOODLE}}},
    {"Identifier,Full name,Grade\nParticipant 1,Al Ash,\n",
     NULL,
     {{"1", "Team A", PLATFORM_MOODLE}},
     1},
    {"Identifier,Status,Grade\nParticipant 1,,\n",
     "Identifier,Status,Grade\nParticipant 1,,3.5\n",
     {{"1", "Participant", PLATFORM_MOODLE}}},
    {"Student,ID,Group,lab\nAl,1,Team A,\nBo,2,Team A,\nCy,3,Team B,\n",
     "Student,ID,Group,lab\nAl,1,Team A,3.5\nBo,2,Team A,3.5\nCy,3,Team B,\n",
     {{"2", "teama", PLATFORM_CANVAS}, {"1", "teamb", PLATFORM_CANVAS}},
     1},
    {"Identifier,Name,Grade\nParticipant 1,Ash,\n", NULL, {{"1", "Team Ash", PLATFORM_MOODLE}}, 1},
    {"ID,Student number,lab\n1,2021001,\n2,2021002,\n", NULL, {{"1", ""}, {"2", ""}}, 2},
    // Marks are scaled.
    {"Student,ID,lab (9)\nPoints Possible,,10.00\nAl,1,\n",
     "Student,ID,lab (9)\nPoints Possible,,10.00\nAl,1,8.75\n",
     {{"1", "al", PLATFORM_CANVAS}}},
    {"id,lab (9)\na,\n", "id,lab (9)\na,3.5\n", {{"a", ""}}},
    {"id,Assignment: lab (Percentage)\na,\n",
     "id,Assignment: lab (Percentage)\na,87.5\n",
     {{"a", ""}}},
    {"id,lab(20分)\na,\n", "id,lab(20分)\na,17.5\n", {{"a", ""}}},
    {"\"Username\",\"Lab [Total Pts: 3 Score] |77\"\n\"a\",\n",
     "\"Username\",\"Lab [Total Pts: 3 Score] |77\"\n\"a\",2.63\n",
     {{"a", "", PLATFORM_BLACKBOARD}}},
    {"id,lab\n1001.0,\n", "id,lab\n1001.0,3.5\n", {{"1001", ""}}},
    {"Course:,CA\nid,name,lab\na,Roe,\n", "Course:,CA\nid,name,lab\na,Roe,3.5\n", {{"a", ""}}},
    {"id,lab\na,\na,\nb,\n", "id,lab\na,\na,\nb,\n", {{"a", ""}, {"b", ""}, {"b", ""}}, 3},
    {"x,y,lab\n1,2,\n2,1,\n", "x,y,lab\n1,2,\n2,1,\n", {{"1", ""}, {"2", ""}}, 2},
    {"x,y,lab\n1,2,\n2,1,\n",
     "x,y,lab\n1,2,4\n2,1,3.5\n",
     {{"1", ""}, {"2", ""}},
     0,
     {.id_column = "y"}},
};

static const struct {
    const char *name, *mark;
} encodings[] = {{"UTF-8", ""},
                 {"UTF-8", "\xef\xbb\xbf"},
                 {"GB18030", ""},
                 {"UTF-16LE", "\xff\xfe"},
                 {"UTF-16BE", "\xfe\xff"}};

static Buffer encoded(const char *text, size_t encoding) {
    Buffer bytes = {0};
    buffer_add(&bytes, encodings[encoding].mark);
    size_t left = strlen(text);
    size_t room = 2 * left;
    char *input = (char *)text;
    char *output = buffer_extend(&bytes, room);
    iconv_t converter = iconv_open(encodings[encoding].name, "UTF-8");
    ck_assert_uint_eq(iconv(converter, &input, &left, &output, &room), 0);
    iconv_close(converter);
    buffer_truncate(&bytes, bytes.length - room);
    return bytes;
}

static void expect_filled(const Case *given, size_t encoding) {
    Mark marks[] = {{.score = 3.5, .message = ""}, {.score = 4, .message = ""}, {.message = ""}};
    Results results = {"lab"};
    array_push(&results.items, (Item){"t", 4});
    for (size_t i = 0; i < COUNT_OF(marks) && given->students[i].id; i++)
        array_push(&results.submissions, (Graded){given->students[i], "", &marks[i]});
    Buffer before = encoded(given->before, encoding);
    Buffer after = encoded(given->after ? given->after : given->before, encoding);
    Buffer out = {0};
    Gradebook book;
    Diagnostics diagnostics = {0};
    Wanted wanted = {"lab", given->wanted.column, given->wanted.id_column};
    wanted.encoding = *encodings[encoding].mark ? NULL : encodings[encoding].name;
    ck_assert_msg(gradebook_parse("g.csv", &before, wanted, &book, &diagnostics), "%s",
                  given->before);
    Matching matching = gradebook_match(&book, NULL, &results);
    gradebook_fill(&book, &results, &matching, (FillOptions){0}, &out);
    ck_assert_msg(out.length == after.length && memcmp(out.data, after.data, out.length) == 0, "%s",
                  out.data);
    size_t unplaced = 0;
    array_each (graded, &results.submissions)
        unplaced += graded->unplaced.cause != NULL;
    ck_assert_uint_eq(unplaced, given->unmatched);
    grid_free(&book.grid);
    diagnostics_free(&diagnostics);
    results_free(&results);
    buffer_free(&before);
    buffer_free(&after);
    buffer_free(&out);
}

TEST_EACH(one_column_changes_and_every_other_byte_stays, COUNT_OF(cases) * COUNT_OF(encodings)) {
    expect_filled(&cases[_i / COUNT_OF(encodings)], _i % COUNT_OF(encodings));
}

TEST_EACH(so_too_among_random_cells, 50) {
    static const char *const cells[] = {
        "", "x", " y ", "\"a,b;c\td\"", "\"\"\"\"", "\"1\n2\"", "=1+1", "5'9\"\"", "張"};
    Random random = {(uint64_t)_i};
    char separator = ",;\t"[_i % 3];
    const char *ending = _i % 2 ? "\r\n" : "\n";
    Buffer texts[2] = {{0}};
    int64_t own_row = random_between(&random, 1, 6);
    for (int64_t row = 0; row <= 6; row++) {
        const char *left = row ? cells[random_next(&random) % COUNT_OF(cells)] : "a";
        const char *right = row ? cells[random_next(&random) % COUNT_OF(cells)] : "b";
        for (int filled = 0; filled <= 1; filled++)
            buffer_printf(&texts[filled], "%s%c%s%c%s%c%s%c1.5%s", left, separator,
                          row == own_row ? "me" : "id", separator,
                          !row                       ? "lab"
                          : filled && row == own_row ? "3.5"
                                                     : right,
                          separator, right, separator, ending);
    }
    expect_filled(&(Case){texts[0].data, texts[1].data, {{"me", ""}}},
                  (size_t)_i % COUNT_OF(encodings));
    buffer_free(&texts[0]);
    buffer_free(&texts[1]);
}

TEST_EACH(an_unusable_gradebook_is_refused, 6) {
    static const char *const faulty[][2] = {{"", "empty"},
                                            {"PK\3\4", "export the gradebook as CSV"},
                                            {"id,lab\n\n\"a,\n", "g.csv:3: error: a quote"},
                                            {"id,quiz\na,\n", "2  quiz"},
                                            {"id,quiz,Grade\na,7,91\n", "no column is named 'lab'"},
                                            {"id,lab (1),lab (2)\n", "several columns"}};
    Buffer bytes = encoded(faulty[_i][0], 0);
    Buffer text = {0};
    Gradebook book;
    Diagnostics diagnostics = {0};
    ck_assert(!gradebook_parse("g.csv", &bytes, (Wanted){"lab"}, &book, &diagnostics));
    diagnostics_render(&diagnostics, false, &text);
    ck_assert_msg(strstr(buffer_text(&text), faulty[_i][1]), "%s", buffer_text(&text));
    grid_free(&book.grid);
    diagnostics_free(&diagnostics);
    buffer_free(&bytes);
    buffer_free(&text);
}
