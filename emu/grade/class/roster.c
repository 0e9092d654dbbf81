#include "emu/grade/class/roster.h"

#include "emu/grade/class/listing.h"

static int by_name(const void *left, const void *right) {
    const Part *a = left;
    const Part *b = right;
    int order = strcmp(a->name, b->name);
    return order ? order : ORDER_OF(a->offset, b->offset);
}

static Part operand_part(Roster *roster, const char *path, Diagnostics *diagnostics) {
    Arena *arena = &roster->arena;
    Part part = {.path = without_final_slash(arena, path), .follows_link = true};
    part.problem = host_inspect(roster->host, path).problem;
    part.entry = decode_name(arena, part.path, roster->encoding);
    part.name = decode_name(arena, base_name(part.path), roster->encoding);
    if (part.problem)
        diagnose_warning(diagnostics, (Place){.file = path}, "%s", part.problem);
    return part;
}

void roster_add_one(Roster *roster, const char *path, const char *id, Diagnostics *diagnostics) {
    Arena *arena = &roster->arena;
    Part *part = arena_allocate(arena, sizeof *part);
    *part = operand_part(roster, path, diagnostics);
    Naming naming = naming_of(arena, part->name, host_has_folder(roster->host, path));
    part->name = naming.is_folder ? "" : naming.file;
    array_push(&roster->submissions,
               (Submission){id ? (Student){arena_string(arena, id), ""} : naming.student, part});
}

static void add_loose(Listing *loose, const char *path, Diagnostics *diagnostics) {
    Part part = operand_part(loose->roster, path, diagnostics);
    if (host_has_folder(loose->roster->host, path))
        part.name = arena_printf(&loose->roster->arena, "%s/", part.name);
    array_push(&loose->parts, part);
}

// Of a download that is cut short, nobody can tell whose work is missing.
static void report_unreadable(Roster *roster, const char *path, const char *problem,
                              Diagnostics *diagnostics) {
    diagnose_warning(diagnostics, (Place){.file = path}, "%s", problem);
    array_push(&roster->skipped, (Skipped){decode_name(&roster->arena, path, roster->encoding),
                                           arena_string(&roster->arena, problem), true});
}

static bool add_class(Listing *loose, const char *path, Diagnostics *diagnostics) {
    FREED_BY(listing_free) Listing listing = {loose->roster};
    const char *problem = list_class(&listing, path);
    const Draft *spool = loose->roster->spool;
    bool is_spooled = !spool || !spool->problem;
    if (!is_spooled) {
        diagnose_error(diagnostics, (Place){.file = path}, "cannot write a temporary file: %s",
                       spool->problem);
    } else if (is_one_students(&listing, path)) {
        add_loose(loose, path, diagnostics);
    } else {
        group_by_student(loose);
        size_t before = loose->roster->submissions.count;
        array_sort(&listing.parts, by_name);
        group_by_student(&listing);
        if (problem)
            report_unreadable(loose->roster, path, problem, diagnostics);
        else if (loose->roster->submissions.count == before)
            diagnose_warning(diagnostics, (Place){.file = path}, "there are no submissions in it");
    }
    return is_spooled;
}

bool roster_read(Roster *roster, const char *const *paths, size_t count, Diagnostics *diagnostics) {
    FREED_BY(listing_free) Listing loose = {roster};
    bool is_spooled = true;
    for (size_t i = 0; i < count && is_spooled; i++) {
        FileKind kind = host_inspect(roster->host, paths[i]).kind;
        if (kind == FILE_FOLDER || (kind == FILE_REGULAR && has_extension(paths[i], ".zip")))
            is_spooled = add_class(&loose, paths[i], diagnostics);
        else
            add_loose(&loose, paths[i], diagnostics);
    }
    group_by_student(&loose);
    return is_spooled;
}

void roster_free(Roster *roster) {
    if (roster->spool)
        roster->host->files->end(roster->host->files, roster->spool, false);
    array_free(&roster->submissions);
    array_free(&roster->skipped);
    arena_free(&roster->arena);
    *roster = (Roster){0};
}
