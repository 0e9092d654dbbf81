// Classes in each platform's naming, with awkward names, groups and stray files. Each student gets
// their own mark or is on the list, and each entry of the download is accounted for.
#include "tests/support/classroom.h"

#include "emu/grade/gradebook/gradebook.h"
#include "emu/grade/results/doubts.h"

enum { STUDENTS = 12, GROUP_SIZE = 3, CLASSES = 120 };

// A program earns its author's number, through one test for each bit.
static const char assignment_text[] =
    "format: 1\nname: lab3\nstarter: starter.s\ntests:\n"
    "  - {name: a, points: 1, define: {BIT: 0}}\n  - {name: b, points: 2, define: {BIT: 1}}\n"
    "  - {name: c, points: 4, define: {BIT: 2}}\n  - {name: d, points: 8, define: {BIT: 3}}\n"
    "data: {Y: {type: int64, length: 1}}\noutputs: [Y]\nexpect: {Y: [1]}\n";

// As the gradebook has them, and as a file system may.
static const struct {
    const char *given, *family, *stored_given;
} names[] = {{"Ada", "Ash"},
             {"Ada", "Ashton"},
             {".", "Wulan"},
             {"Jos\u00e9", "Ruiz", "Jose\u0301"},
             {"Wei", "Li"},
             {"Wei", "Li"},
             {"三", "张"},
             {"三丰", "张"},
             {"Mary Ann", "Lee"},
             {"Ann", "Lee"},
             {"Sean", "O'Brien-Smith"},
             {"Late", "Anon"},
             {"Иван", "Петров"},
             {"Lab", "Rador"}};

typedef struct {
    const char *given, *family, *stored_given, *full, *stored_full;
    const char *group, *username;
    int id, number;
    int mark;      // NO_WORK if nothing was handed in
    bool is_clear; // nothing was done to make it doubtful
} Person;

enum { NO_WORK = -1 };

typedef struct {
    Random random;
    Arena arena;
    Platform platform;
    bool has_groups;
    int style;
    const char *starter;
    Person people[STUDENTS];
    Names files; // names and texts in turn
} Class;

static int pick(Class *class, int count) {
    return (int)random_between(&class->random, 0, count - 1);
}

static const char *full_name(Class *class, const char *given, const char *family) {
    return (unsigned char)*family >= 0xe3 ? arena_printf(&class->arena, "%s%s", family, given)
                                          : arena_printf(&class->arena, "%s %s", given, family);
}

// Small ids run backwards, so that they also look like row numbers, marks and groups' ids.
static void enrol(Class *class) {
    int first = pick(class, COUNT_OF(names));
    int base = pick(class, 2) * 4000;
    for (int i = 0; i < STUDENTS; i++) {
        size_t own = (size_t)(first + i) % COUNT_OF(names);
        Person *person = &class->people[i];
        *person = (Person){names[own].given, names[own].family,
                           names[own].stored_given ? names[own].stored_given : names[own].given};
        person->full = full_name(class, person->given, person->family);
        person->stored_full = full_name(class, person->stored_given, person->family);
        person->group =
            class->has_groups ? arena_printf(&class->arena, "Team %d", 9 + i / GROUP_SIZE) : "";
        person->username = arena_printf(&class->arena, i % 2 ? "u_%d" : "u%d", i);
        person->id = base + STUDENTS - i;
        person->number = 2021001 + i;
    }
}

static const char *canvas_name(Class *class, const Person *person) {
    return name_key(&class->arena, class->has_groups ? person->group
                                                     : arena_printf(&class->arena, "%s%s",
                                                                    person->family, person->given));
}

static const char *plain_name(Class *class, const Person *person) {
    Arena *arena = &class->arena;
    const char *const styles[] = {
        arena_printf(arena, "lab_3_%d_%s", person->number, person->stored_full),
        arena_printf(arena, "计科2101-%d-%s", person->number, person->stored_full),
        arena_printf(arena, "os_2_%d_%s", person->number, person->stored_full),
        arena_printf(arena, "%s%d", person->stored_full, person->number),
        arena_printf(arena, "%d", person->number)};
    return class->has_groups ? person->group : styles[class->style % (int)COUNT_OF(styles)];
}

static const char *entry_name(Class *class, const Person *person, const char *file, bool is_alone) {
    Arena *arena = &class->arena;
    int index = (int)(person - class->people);
    switch (class->platform) {
    case PLATFORM_CANVAS:
        return arena_printf(arena, "%s%s_%d_%zu_%s", canvas_name(class, person),
                            index % 5 ? "" : "_LATE", person->id, 900 + class->files.count, file);
    case PLATFORM_MOODLE:
        return arena_printf(arena, "%s_%d_assignsubmission_file%s%s",
                            class->has_groups ? person->group : person->stored_full,
                            class->has_groups ? 1 + index / GROUP_SIZE : person->id,
                            class->style % 2 ? "/" : "_", file);
    case PLATFORM_BLACKBOARD:
        return arena_printf(arena, "Lab_3_%s_attempt_2026-10-05-09-00-01_%s",
                            class->has_groups ? person->group : person->username, file);
    default:
        return arena_printf(arena, "%s%s", plain_name(class, person),
                            is_alone ? strchr(file, '.') : arena_printf(arena, "/%s", file));
    }
}

static void add_file(Class *class, const char *name, const char *text) {
    array_push(&class->files, name);
    array_push(&class->files, text);
}

static const char *program(Class *class, int mark) {
    return arena_printf(&class->arena, "LI R1,(%d >> BIT) & 1\nSD R1,Y\nHALT\n", mark);
}

static void hand_in(Class *class, Person *person) {
    int mark = 1 + (int)(person - class->people);
    int way = pick(class, 12);
    person->mark = way ? mark : NO_WORK;
    person->is_clear = way > 3;
    if (way == 1 || way == 2)
        add_file(class, entry_name(class, person, way == 1 ? "lab.pdf" : "lab.zip", true), "PK");
    else if (way)
        add_file(class, entry_name(class, person, way % 2 ? "lab_1_2_x.s" : "lab.s.txt", way > 5),
                 program(class, mark));
    if (way == 3)
        add_file(class, entry_name(class, person, "old.s", false), program(class, 0));
    if (way == 4)
        add_file(class, entry_name(class, person, "starter.s", false), class->starter);
    if (way == 5)
        add_file(class, entry_name(class, person, "report.docx", false), "PK");
}

static void make_download(Class *class, bool is_zip) {
    static const char *const strays[] = {"README.md", "index.html", "grades.csv", ".DS_Store"};
    int step = class->has_groups ? GROUP_SIZE : 1;
    for (int first = 0; first < STUDENTS; first += step) {
        const int own = first + pick(class, step);
        hand_in(class, &class->people[own]);
        for (int i = first; i < first + step; i++) {
            class->people[i].mark = class->people[own].mark;
            class->people[i].is_clear = class->people[own].is_clear;
        }
    }
    for (size_t i = 0; i < COUNT_OF(strays); i++)
        if (pick(class, 2))
            add_file(class, strays[i], "HALT");
    array_push(&class->files, NULL);
    if (is_zip)
        put_bytes("class.zip", zip_of(class->files.items));
    for (const char **file = class->files.items; *file && !is_zip; file += 2)
        put_file(arena_printf(&class->arena, "class/%s", file[0]), file[1]);
}

static Buffer make_gradebook(Class *class) {
    static const char *const headings[PLATFORM_COUNT] = {
        [PLATFORM_PLAIN] = "序号,学号,姓名,小组,lab2,Lab 3,Grade\n",
        [PLATFORM_CANVAS] = "Student,ID,SIS User ID,Group,lab2 (7),lab3 (8),Grade\n",
        [PLATFORM_MOODLE] = "Identifier,Full name,ID number,Group,Other,Grade,Last modified\n",
        [PLATFORM_BLACKBOARD] =
            "Last Name,First Name,Username,Group,lab2,lab3 [Total Pts: 15 Score] |8,Grade\n"};
    Buffer text = {0};
    buffer_add(&text, headings[class->platform]);
    for (int i = 0; i < STUDENTS; i++) {
        const Person *one = &class->people[i];
        if (class->platform == PLATFORM_CANVAS)
            buffer_printf(&text, "\"%s, %s\",%d,%d", one->family, one->given, one->id, i + 1);
        else if (class->platform == PLATFORM_MOODLE)
            buffer_printf(&text, "Participant %d,%s,%d", one->id, one->full, i + 1);
        else if (class->platform == PLATFORM_BLACKBOARD)
            buffer_printf(&text, "%s,%s,%s", one->family, one->given, one->username);
        else
            buffer_printf(&text, "%d,%d,%s", i + 1, one->number, one->full);
        buffer_printf(&text, ",%s,%d,,91\n", one->group, pick(class, STUDENTS));
    }
    return text;
}

static bool stands_for(const char *entry, const char *file) {
    size_t length = strlen(entry);
    return entry[length - 1] == '/' ? strncmp(entry, file, length) == 0 : strcmp(entry, file) == 0;
}

static void expect_accounted_for(Class *class, const Results *results) {
    for (const char **file = class->files.items; *file; file += 2) {
        const char *name = decode_name(&class->arena, *file, NULL);
        size_t times = 0;
        array_each (skipped, &results->skipped)
            times += stands_for(skipped->entry, name);
        array_each (graded, &results->submissions)
            for (size_t i = 0; i < graded->entry_count; i++)
                times += stands_for(graded->entries[i], name);
        ck_assert_msg(times == 1, "%s is in the result %zu times", name, times);
    }
}

static void expect_own_marks(const Class *class, const Results *results, const Buffer *filled) {
    Grid grid;
    Diagnostics diagnostics = {0};
    ck_assert(grid_parse("filled.csv", filled, NULL, &grid, &diagnostics));
    size_t doubtful = 0;
    for (size_t i = 0; i < STUDENTS; i++) {
        const Person *person = &class->people[i];
        const char *cell = grid_text(&grid, i + 1, 5);
        ck_assert_msg(person->is_clear ? strtol(cell, NULL, 10) == person->mark : !*cell,
                      "row %zu of\n%s", i + 1, filled->data);
        ck_assert_str_eq(grid_text(&grid, i + 1, 6), "91");
        doubtful += !person->is_clear && person->mark != NO_WORK;
    }
    Report report = {0};
    Needs needs = needs_a_human(results, &report);
    ck_assert_uint_eq(needs.count * (class->has_groups ? GROUP_SIZE : 1), doubtful);
    report_free(&report);
    grid_free(&grid);
}

static void fill_and_check(Class *class, Results *results) {
    Buffer bytes = make_gradebook(class);
    Buffer filled = {0};
    Gradebook book;
    Diagnostics diagnostics = {0};
    ck_assert(gradebook_parse("g.csv", &bytes, (Wanted){"lab3"}, &book, &diagnostics));
    Matching matching = gradebook_match(&book, NULL, results);
    gradebook_fill(&book, results, &matching, (FillOptions){0}, &filled);
    expect_own_marks(class, results, &filled);
    for (size_t i = 0; i < STUDENTS; i++)
        ck_assert_int_eq(matching.is_claimed[i + 1], class->people[i].mark != NO_WORK);
    grid_free(&book.grid);
    buffer_free(&bytes);
    buffer_free(&filled);
}

TEST_EACH(each_student_gets_their_own_mark_or_is_on_the_list, CLASSES) {
    enter_scratch();
    Assignment assignment = assignment_from(assignment_text);
    Class class = {{(uint64_t)_i},
                   .platform = (Platform)(_i % PLATFORM_COUNT),
                   .starter = assignment.starter.text};
    class.has_groups = pick(&class, 4) == 0;
    class.style = pick(&class, 10);
    bool is_zip = pick(&class, 2);
    enrol(&class);
    make_download(&class, is_zip);
    Results results = grade_path(&assignment, is_zip ? "class.zip" : "class");
    expect_accounted_for(&class, &results);
    fill_and_check(&class, &results);
    results_free(&results);
    assignment_free(&assignment);
    array_free(&class.files);
    arena_free(&class.arena);
    leave_scratch();
}
