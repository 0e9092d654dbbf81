// Finds files in a bundle: the one to grade, and those that it includes.
#include "emu/grade/class/bundle.h"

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
    FREED_BY(buffer_free) Buffer plain = {0};
    if (!plain_path(path, &plain))
        return NULL;
    const BundledFile *found = NULL;
    size_t similar = 0;
    array_each (file, &bundle->files) {
        if (strcmp(file->name, buffer_text(&plain)) == 0)
            return file;
        if (names_same_file(file->name, buffer_text(&plain)))
            found = similar++ ? NULL : file;
    }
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

static void mark_includes(Arena *arena, const Bundle *bundle, const BundledFile *file,
                          bool *included, size_t *budget) {
    for (TextLine line = {0}; *budget && text_next_line(buffer_text(&file->text), &line);) {
        const char *name = included_name(arena, line);
        if (!name)
            continue;
        const BundledFile *target = find_file(bundle, path_beside(arena, file->name, name));
        if (target && target != file)
            included[target - bundle->files.items] = true;
        --*budget;
    }
}

static bool is_same_but_for_blanks(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, " \t\n");
        b += strspn(b, " \t\n");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

// Only the files of the highest rank are candidates. If they differ, none is graded.
typedef enum {
    RANK_OTHER,
    RANK_INCLUDED,
    RANK_STARTER, // untouched
    RANK_TEXT,    // that is no README or sheet of answers
    RANK_SOURCE,  // that no other file includes
    RANK_WANTED,  // by the assignment's `file`
} Rank;

static Rank rank_of(const BundledFile *file, Sought sought, bool included) {
    const char *name = base_name(file->name);
    if (sought.starter && !file->problem &&
        is_same_but_for_blanks(buffer_text(&file->text), sought.starter))
        return RANK_STARTER;
    if (sought.name && names_same_file(name, sought.name))
        return RANK_WANTED;
    if (is_source(name))
        return included ? RANK_INCLUDED : RANK_SOURCE;
    bool is_other =
        is_paperwork(name) || starts_in_any_case(name, "answers") || has_extension(name, ".inc");
    return file->problem || included || is_other ? RANK_OTHER : RANK_TEXT;
}

static Rank *rank_files(Arena *arena, const Bundle *bundle, Sought sought) {
    size_t count = bundle->files.count;
    bool *included = arena_allocate(arena, count * sizeof *included);
    Rank *ranks = arena_allocate(arena, count * sizeof *ranks);
    size_t budget = count > 1 ? MOST_INCLUDES_FOLLOWED : 0;
    array_each (file, &bundle->files)
        mark_includes(arena, bundle, file, included, &budget);
    for (size_t i = 0; i < count; i++)
        ranks[i] = rank_of(&bundle->files.items[i], sought, included[i]);
    return ranks;
}

static bool is_copy(const BundledFile *a, const BundledFile *b) {
    return !a->problem && !b->problem && a->text.length == b->text.length &&
           strcmp(buffer_text(&a->text), buffer_text(&b->text)) == 0;
}

static void list_rivals(const Bundle *bundle, const Rank *ranks, Rank best, Buffer *problem) {
    buffer_add(problem, best > RANK_OTHER ? "Several files could be the answer, so none was graded:"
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

static Choice readable(Choice choice, Buffer *problem) {
    if (!choice.file->problem)
        return choice;
    buffer_printf(problem, "%s: %s", choice.file->name, choice.file->problem);
    return (Choice){0};
}

static Choice take_chosen(const Bundle *bundle, const char *name, Buffer *problem) {
    const BundledFile *file = find_file(bundle, name);
    if (file)
        return readable((Choice){file}, problem);
    buffer_printf(problem, "No file of the submission is named %s.", name);
    return (Choice){.has_rivals = true};
}

Choice bundle_choose(const Bundle *bundle, Sought sought, Buffer *problem) {
    size_t count = bundle->files.count;
    if (bundle->problem || !count) {
        buffer_printf(problem, "Nothing was graded: %s.",
                      bundle->problem ? bundle->problem : "the submission has no files");
        return (Choice){0};
    }
    if (sought.chosen)
        return take_chosen(bundle, sought.chosen, problem);
    FREED_BY(arena_free) Arena arena = {0};
    const Rank *ranks = rank_files(&arena, bundle, sought);
    size_t best = 0;
    for (size_t i = 0; i < count; i++)
        best = ranks[i] > ranks[best] ? i : best;
    const BundledFile *answer = &bundle->files.items[best];
    Rank rank = ranks[best];
    bool is_alone = true;
    for (size_t i = best + 1; i < count && rank != RANK_STARTER; i++)
        is_alone &= ranks[i] < rank || is_copy(answer, &bundle->files.items[i]);
    if (!is_alone) {
        list_rivals(bundle, ranks, rank, problem);
        if (sought.name)
            buffer_printf(problem, "\nHand in one file named %s.", sought.name);
        return (Choice){.has_rivals = rank > RANK_OTHER};
    }
    return readable((Choice){answer, .is_starter = rank == RANK_STARTER,
                             .is_guess = rank == RANK_TEXT || rank == RANK_OTHER},
                    problem);
}
