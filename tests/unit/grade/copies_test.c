#include "tests/support/classroom.h"

#include "emu/grade/questions/sheet.h"

enum { CLASS_SIZE = 40, OWN_LINES = 12 };

// The usual answer, after lines that follow from `style`. `disguise` changes names and registers.
static void write_program(uint64_t style, int disguise, Buffer *out) {
    static const char *const operations[] = {"DADD", "DSUB", "DMUL", "DAND", "DOR", "DXOR"};
    Random random = {style};
    for (int line = 0; style && line < OWN_LINES; line++) {
        const char *operation = operations[random_next(&random) % COUNT_OF(operations)];
        int target = (int)random_between(&random, 10, 14) + disguise;
        int source = (int)random_between(&random, 10, 14) + disguise;
        buffer_printf(out, "l%d_%d: %s R%d,R%d,#%d ; %d\n%s", disguise, line, operation, target,
                      source, (int)random_between(&random, 1, 3), disguise,
                      disguise ? "NOP\n" : "");
    }
    buffer_add(out, RIGHT_DAXPY);
}

static const char *print_of(const Assignment *assignment, const char *source, const Bundle *bundle,
                            Arena *arena) {
    FREED_BY(image_free) Image image = {0};
    const Test *test = assignment->tests.items;
    ck_assert(assemble_quietly(&(Program){"s.s", source}, test, &image));
    Pieces pieces = cut_image(&image, test);
    Pieces given = cut_starter(assignment);
    Buffer print = {0};
    submission_print(assignment, &pieces, &given, bundle, &print);
    array_free(&pieces);
    array_free(&given);
    return arena_take(arena, &print);
}

// A third of the class hands in the usual answer and nothing else.
TEST_EACH(only_the_disguised_copy_is_found, 10) {
    Assignment assignment = assignment_at(LABS "/template/assignment.yaml");
    Arena arena = {0};
    const char *prints[CLASS_SIZE + 1] = {NULL};
    for (size_t i = 0; i < CLASS_SIZE; i++) {
        bool is_copy = i == 31;
        Buffer source = {0};
        write_program(i % 3 ? 100 * (uint64_t)_i + (is_copy ? 7 : i) : 0, is_copy ? 8 : 0, &source);
        prints[i] = print_of(&assignment, source.data, &(Bundle){0}, &arena);
        buffer_free(&source);
    }
    Copies copies = find_copies(prints, COUNT_OF(prints));
    ck_assert_uint_eq(copies.count, 1);
    ck_assert(copies.items->first == 7 && copies.items->second == 31);
    ck_assert_uint_eq(copies.items->percent, 100);
    array_free(&copies);
    arena_free(&arena);
    assignment_free(&assignment);
}

TEST(the_starter_is_no_evidence_and_a_shared_sheet_is) {
    Assignment assignment = assignment_at(LABS "/chaining/assignment.yaml");
    Arena arena = {0};
    BundledFile file = {.name = "answers.txt"};
    write_sheet(&assignment, "11", &file.text);
    const char *starter = assignment.starter.text;
    const char *plain = print_of(&assignment, starter, &(Bundle){0}, &arena);
    const char *with_sheet = print_of(&assignment, starter, &(Bundle){.files = {&file, 1}}, &arena);
    ck_assert_uint_eq(strlen(plain), PRINT_WORD_DIGITS);
    Copies copies = find_copies((const char *[]){plain, with_sheet, plain, with_sheet}, 4);
    ck_assert_uint_eq(copies.count, 1);
    ck_assert(copies.items->first == 1 && copies.items->second == 3 && copies.items->same_sheet);
    array_free(&copies);
    buffer_free(&file.text);
    arena_free(&arena);
    assignment_free(&assignment);
}

// Words after the sheet's: `shared` that others have too, and `own` from `first` on.
static const char *print_with(Arena *arena, unsigned shared, unsigned first, unsigned own) {
    const char *print = arena_printf(arena, "%0*x", PRINT_WORD_DIGITS, 0);
    for (unsigned i = 1; i <= shared + own; i++)
        print = arena_printf(arena, "%s%0*x", print, PRINT_WORD_DIGITS, i > shared ? first + i : i);
    return print;
}

TEST_EACH(a_class_of_three_needs_a_closer_likeness, 2) {
    Arena arena = {0};
    unsigned own = _i ? 2 : 15;
    const char *prints[] = {print_with(&arena, 30, 100, own), print_with(&arena, 30, 200, own),
                            print_with(&arena, 0, 300, 40)};
    Copies copies = find_copies(prints, COUNT_OF(prints));
    ck_assert_uint_eq(copies.count, (size_t)_i);
    array_free(&copies);
    arena_free(&arena);
}

TEST(what_most_programs_share_is_usual_however_many_handed_in_none) {
    Arena arena = {0};
    const char *usual = print_with(&arena, 30, 0, 0);
    const char *prints[20] = {usual, usual, usual, usual, print_with(&arena, 0, 100, 30)};
    ck_assert_uint_eq(find_copies(prints, COUNT_OF(prints)).count, 0);
    arena_free(&arena);
}

// The class shares 30 pieces, the pair 10 more, and each has some of its own.
TEST_EACH(few_unusual_pieces_count_if_the_rest_is_alike, 2) {
    Arena arena = {0};
    const char *prints[CLASS_SIZE];
    for (unsigned i = 0; i < CLASS_SIZE; i++)
        prints[i] = print_with(&arena, i < 2 ? 40 : 30, 100 * (i + 1), _i ? 4 : 20);
    Copies copies = find_copies(prints, CLASS_SIZE);
    ck_assert_uint_eq(copies.count, (size_t)_i);
    array_free(&copies);
    arena_free(&arena);
}
