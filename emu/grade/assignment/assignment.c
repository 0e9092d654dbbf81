#include "emu/grade/assignment/reader.h"

#include "emu/grade/platform/platform.h"
#include "isa/support/decode.h"

static const char assignment_keys[] =
    "format name encoding reference starter handout file seed machine set define data outputs "
    "scratch call arguments returns "
    "expect tolerance require forbid max_instructions max_memory_bytes max_output_bytes tests "
    "questions late";

static void read_entries(Reader *reader, const char *key,
                         void (*read_entry)(Reader *reader, const YamlNode *node)) {
    size_t count = 0;
    each_child (node, field_of_kind(reader, yaml_child(reader->root, key), YAML_LIST)) {
        if (++count > LIMIT_TESTS) {
            error_on(reader, node, "an assignment has at most %d %s", LIMIT_TESTS, key);
            return;
        }
        read_entry(reader, node);
    }
}

// --encoding overrides it.
static void read_encoding(Reader *reader) {
    Assignment *assignment = reader->assignment;
    const YamlNode *node = yaml_child(reader->root, "encoding");
    const char *name = NULL;
    if (node && field_text(reader, node, &name) && !encoding_is_known(name))
        error_on(reader, node, "'%s' is not an encoding; try gbk, big5, shift_jis or cp1252", name);
    else if (!assignment->host.encoding)
        assignment->host.encoding = name;
    reader->host = arena_duplicate(reader->arena, &assignment->host, sizeof(Host));
}

// A seed is usually small enough to guess. Whoever can guess the reference has no need to cheat.
static uint64_t secret_of(Assignment *assignment) {
    Sources reference = gather_sources(assignment, &assignment->reference);
    uint64_t secret = assignment->seed;
    array_each (file, &reference.files)
        secret = seed_from(secret, file->text);
    return secret;
}

static void read_heading(Reader *reader) {
    Assignment *assignment = reader->assignment;
    const YamlNode *root = reader->root;
    const char *stem = base_name(assignment->path);
    assignment->name = arena_copy(reader->arena, stem, strcspn(stem, "."));
    field_text(reader, yaml_child(root, "name"), &assignment->name);
    const YamlNode *file = yaml_child(root, "file");
    if (file && field_text(reader, file, &assignment->file) && strpbrk(assignment->file, "/\\"))
        error_on(reader, file, "file takes a name without a folder");
    int64_t seed = 0;
    field_integer(reader, yaml_child(root, "seed"), 0, INT64_MAX, &seed);
    assignment->seed = (uint64_t)seed;
    field_file(reader, yaml_child(root, "reference"), &assignment->reference);
    field_file(reader, yaml_child(root, "starter"), &assignment->starter);
    field_file(reader, yaml_child(root, "handout"), &assignment->handout);
    assignment->given = gather_sources(assignment, &assignment->starter);
    reader->secret = secret_of(assignment);
}

static void read_late_policy(Reader *reader) {
    const YamlNode *node = field_of_kind(reader, yaml_child(reader->root, "late"), YAML_MAP);
    if (!node || !check_keys(reader, node, "late", "percent percent_per_day at_most due"))
        return;
    LatePolicy *policy = &reader->assignment->late;
    policy->at_most = 100;
    field_real(reader, yaml_child(node, "percent"), 0, 100, &policy->once);
    field_real(reader, yaml_child(node, "percent_per_day"), 0, 100, &policy->per_day);
    field_real(reader, yaml_child(node, "at_most"), 0, 100, &policy->at_most);
    const YamlNode *due = yaml_child(node, "due");
    const char *text = NULL;
    if (due && field_text(reader, due, &text) && read_clock(text, &policy->due) != strlen(text))
        error_on(reader, due, "due takes a day and perhaps a time, such as 2026-10-05 23:59");
}

static void read_assignment(Reader *reader) {
    Assignment *assignment = reader->assignment;
    Diagnostics *diagnostics = reader->diagnostics;
    check_keys(reader, reader->root, "an assignment", assignment_keys);
    read_encoding(reader);
    read_heading(reader);
    read_late_policy(reader);
    read_entries(reader, "tests", read_test);
    read_entries(reader, "questions", read_question);
    if (!diagnostics->errors && !assignment->tests.count && !assignment->questions.count)
        error_on(reader, reader->root, "an assignment needs tests or questions");
    diagnostics_sort(diagnostics);
    for (size_t i = 0; i < assignment->tests.count && !diagnostics->errors; i++) {
        Test *test = &assignment->tests.items[i];
        if (run_reference(reader, test) && test->practice)
            run_reference(reader, test->practice);
    }
}

bool assignment_parse(const char *path, const char *text, const Host *host, Assignment *assignment,
                      Diagnostics *diagnostics) {
    *assignment = (Assignment){.host = host ? *host : (Host){0}};
    Arena *arena = &assignment->arena;
    assignment->path = arena_string(arena, path);
    assignment->source = (TextFile){assignment->path, arena_string(arena, text)};
    FREED_BY(diagnostics_free) Diagnostics found = {0};
    Reader reader = {assignment, yaml_read(assignment->path, text, arena, &found), &found, arena};
    if (reader.root && yaml_check_format(reader.root, ASSIGNMENT_FORMAT, &found))
        read_assignment(&reader);
    diagnostics_adopt(diagnostics, &found);
    return !found.errors;
}

bool assignment_read(const char *path, const Host *host, Assignment *assignment,
                     Diagnostics *diagnostics) {
    *assignment = (Assignment){0};
    FREED_BY(buffer_free) Buffer text = {0};
    const char *problem = host_read_text(host, path, &text);
    return problem ? diagnose_error(diagnostics, (Place){.file = path}, "%s", problem)
                   : assignment_parse(path, buffer_text(&text), host, assignment, diagnostics);
}

void assignment_free(Assignment *assignment) {
    array_each (question, &assignment->questions)
        array_each (sweep, &question->varied)
            sweep_free(sweep);
    arena_free(&assignment->arena);
    *assignment = (Assignment){0};
}
