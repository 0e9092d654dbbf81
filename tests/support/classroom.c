#include "tests/support/classroom.h"

#include "emu/host/file_batch.h"
#include "tests/support/harness.h"

#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

void enter_scratch(void) {
    char path[] = "/tmp/chime-class-XXXXXX";
    ck_assert(mkdtemp(path) && chdir(path) == 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void leave_scratch(void) {
    char path[64];
    ck_assert(getcwd(path, sizeof path) && strncmp(path, "/tmp/chime-class-", 17) == 0);
    ck_assert(chdir("/") == 0 && nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS) == 0);
}

void put_bytes(const char *path, Buffer bytes) {
    Buffer folder = {0};
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
        buffer_truncate(&folder, 0);
        buffer_append(&folder, path, (size_t)(slash - path));
        mkdir(folder.data, 0777);
    }
    ck_assert_ptr_null(file_write(path, buffer_text(&bytes), bytes.length));
    buffer_free(&folder);
    buffer_free(&bytes);
}

void put_file(const char *path, const char *text) {
    Buffer bytes = {0};
    buffer_add(&bytes, text);
    put_bytes(path, bytes);
}

Buffer zip_of(const char *const *names_and_texts) {
    ARRAY(ZipMember) members = {0};
    for (const char *const *at = names_and_texts; *at; at += 2)
        array_push(&members, (ZipMember){at[0], {(char *)at[1], strlen(at[1])}});
    Buffer zip = {0};
    ck_assert_ptr_null(zip_write(members.items, members.count, &zip));
    array_free(&members);
    return zip;
}

static void expect_no_errors(Diagnostics *diagnostics) {
    Buffer text = {0};
    diagnostics_render(diagnostics, false, &text);
    ck_assert_msg(!diagnostics->errors, "%s", buffer_text(&text));
    buffer_free(&text);
    diagnostics_free(diagnostics);
}

Assignment assignment_from(const char *text) {
    Assignment assignment;
    Diagnostics diagnostics = {0};
    assignment_parse(LABS "/template/test.yaml", text, real_host(), &assignment, &diagnostics);
    expect_no_errors(&diagnostics);
    return assignment;
}

Assignment assignment_at(const char *path) {
    Assignment assignment;
    Diagnostics diagnostics = {0};
    assignment_read(path, real_host(), &assignment, &diagnostics);
    expect_no_errors(&diagnostics);
    return assignment;
}

Results grade_path(const Assignment *assignment, const char *path) {
    Roster roster = {.host = &assignment->host, .encoding = assignment->host.encoding};
    Diagnostics diagnostics = {0};
    roster_read(&roster, &path, 1, &diagnostics);
    expect_no_errors(&diagnostics);
    Results results;
    grade_class(assignment, &roster, WHOLE_SHARD, (Judging){0}, &results);
    // The results borrow the roster's strings.
    static ARRAY(Arena) lent;
    array_push(&lent, roster.arena);
    roster.arena = (Arena){0};
    roster_free(&roster);
    return results;
}

void expect_scores(const Results *results, const char *expected) {
    Buffer text = {0};
    array_each (graded, &results->submissions) {
        buffer_printf(&text, "%s%s=", text.length ? " " : "", graded->student.id);
        if (has_mark(graded))
            buffer_printf(&text, "%g", score_of(results, graded));
        else
            buffer_add(&text, "?");
    }
    ck_assert_str_eq(buffer_text(&text), expected);
    buffer_free(&text);
}
