// Finds files in a bundle: the one to grade, and those that it includes.
#include "emu/grade/class/bundle.h"

#include "isa/support/file.h"

#include <string.h>
#include <strings.h>

enum { MOST_NAMES_SHOWN = 6, MOST_INCLUDES_FOLLOWED = 2000 };

// Resolves `.` and `..`. False if that leaves the bundle.
static bool plain_path(const char *path, Buffer *plain) {
    if (*path == '/')
        return false;
    for (size_t length = 0; *path; path += length + (path[length] != '\0')) {
        length = strcspn(path, "/\\");
        if (length == 2 && strncmp(path, "..", 2) == 0) {
            if (!plain->length)
                return false;
            const char *slash = strrchr(plain->data, '/');
            buffer_truncate(plain, slash ? (size_t)(slash - plain->data) : 0);
        } else if (length > 1 || (length && *path != '.')) {
            buffer_add(plain, plain->length ? "/" : "");
            buffer_append(plain, path, length);
        }
    }
    return true;
}

// Students on Windows and macOS need not match a name's letter case.
static const BundledFile *find_file(const Bundle *bundle, const char *path) {
    Buffer plain = {0};
    const BundledFile *found = NULL;
    size_t similar = 0;
    for (size_t i = 0; i < bundle->files.count && (i || plain_path(path, &plain)); i++) {
        const BundledFile *file = &bundle->files.items[i];
        if (strcmp(file->name, buffer_text(&plain)) == 0) {
            found = file;
            break;
        }
        if (names_same_file(file->name, buffer_text(&plain)))
            found = similar++ ? NULL : file;
    }
    buffer_free(&plain);
    return found;
}

const char *bundle_include(void *context, const char *path, Buffer *text) {
    const BundledFile *file = find_file(context, path);
    if (!file)
        return "it is not one of the submitted files";
    if (!file->problem)
        buffer_append(text, file->text.data, file->text.length);
    return file->problem;
}

static void mark_includes(const Bundle *bundle, const BundledFile *file, bool *included,
                          size_t *budget) {
    static const char directive[] = ".include";
    for (const char *line = buffer_text(&file->text); *line && *budget; line += *line == '\n') {
        line += strspn(line, " \t");
        const char *name = line + strcspn(line, "\"\n");
        if (strncasecmp(line, directive, strlen(directive)) == 0 && *name == '"') {
            Buffer typed = {0};
            Buffer path = {0};
            buffer_append(&typed, name + 1, strcspn(name + 1, "\"\n"));
            file_beside(&path, file->name, buffer_text(&typed));
            const BundledFile *target = find_file(bundle, buffer_text(&path));
            if (target && target != file)
                included[target - bundle->files.items] = true;
            --*budget;
            buffer_free(&typed);
            buffer_free(&path);
        }
        line += strcspn(line, "\n");
    }
}

// Only the likeliest files are candidates.
static int likelihood(const BundledFile *file, const char *wanted, bool included) {
    const char *name = base_name(file->name);
    if (wanted && names_same_file(name, wanted))
        return 5;
    if (has_extension(name, SOURCE_EXTENSIONS))
        return included ? 3 : 4;
    bool is_other_text = strncasecmp(name, "readme", strlen("readme")) == 0 ||
                         strncasecmp(name, "answers", strlen("answers")) == 0 ||
                         has_extension(name, ".md .html .yaml .yml .json .csv");
    return file->problem || included || is_other_text ? 1 : 2;
}

static bool is_copy(const BundledFile *a, const BundledFile *b) {
    return !a->problem && !b->problem && a->text.length == b->text.length &&
           strcmp(buffer_text(&a->text), buffer_text(&b->text)) == 0;
}

static void list_rivals(const Bundle *bundle, const int *ranks, int best, Buffer *problem) {
    buffer_add(problem, best > 1 ? "Several files could be the answer, so none was graded:"
                                 : "None of these files is an assembly source:");
    size_t shown = 0;
    for (size_t i = 0; i < bundle->files.count; i++) {
        const BundledFile *file = &bundle->files.items[i];
        if (ranks[i] == best && shown++ < MOST_NAMES_SHOWN)
            buffer_printf(problem, "\n  %s%s%s", file->name, file->problem ? ": " : "",
                          file->problem ? file->problem : "");
    }
    if (shown > MOST_NAMES_SHOWN)
        buffer_printf(problem, "\n  and %zu more", shown - MOST_NAMES_SHOWN);
}

const BundledFile *bundle_answer(const Bundle *bundle, const char *wanted, Buffer *problem) {
    size_t count = bundle->files.count;
    if (bundle->problem || !count) {
        buffer_printf(problem, "Nothing was graded: %s.",
                      bundle->problem ? bundle->problem : "the submission has no files");
        return NULL;
    }
    bool *included = allocate(count, sizeof *included);
    int *ranks = allocate(count, sizeof *ranks);
    size_t budget = count > 1 ? MOST_INCLUDES_FOLLOWED : 0;
    array_each (file, &bundle->files)
        mark_includes(bundle, file, included, &budget);
    size_t best = 0;
    for (size_t i = 0; i < count; i++) {
        ranks[i] = likelihood(&bundle->files.items[i], wanted, included[i]);
        best = ranks[i] > ranks[best] ? i : best;
    }
    const BundledFile *answer = &bundle->files.items[best];
    bool is_alone = true;
    for (size_t i = best + 1; i < count; i++)
        is_alone &= ranks[i] < ranks[best] || is_copy(answer, &bundle->files.items[i]);
    if (!is_alone)
        list_rivals(bundle, ranks, ranks[best], problem);
    else if (answer->problem)
        buffer_printf(problem, "%s: %s", answer->name, answer->problem);
    if (!is_alone && wanted)
        buffer_printf(problem, "\nHand in one file named %s.", wanted);
    free(included);
    free(ranks);
    return is_alone && !answer->problem ? answer : NULL;
}
