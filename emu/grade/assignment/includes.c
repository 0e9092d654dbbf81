// A source and the files that it includes, as they would lie in a folder of their own.
//
// The lines are searched as text, because a starter need not assemble, and because a file counts
// even if only some constants would include it.
#include "emu/grade/assignment/reader.h"

#include "isa/support/limits.h"

static const char *beside(Arena *arena, const char *from, const char *name) {
    while (strncmp(name, "./", 2) == 0)
        name += 2;
    return path_beside(arena, from, name);
}

// Returns NULL, or why the file cannot join the others.
static const char *add_file(Assignment *assignment, Sources *sources, const char *path,
                            const char *name) {
    array_each (known, &sources->files)
        if (strcmp(known->name, name) == 0)
            return strcmp(known->path, path) == 0 ? NULL : "another included file has its name";
    if (sources->files.count > LIMIT_INCLUDED_FILES)
        return "too many files are included";
    FREED_BY(buffer_free) Buffer text = {0};
    const char *problem = host_read_regular_text(&assignment->host, path, &text);
    Arena *arena = &assignment->arena;
    if (!problem)
        arena_push(arena, &sources->files, (GivenFile){path, name, arena_take(arena, &text)});
    return problem;
}

// A file from outside the folder moves into it, and the line that includes it changes to match.
static void follow_includes(Assignment *assignment, Sources *sources, size_t index) {
    Arena *arena = &assignment->arena;
    GivenFile file = sources->files.items[index];
    Buffer text = {0};
    for (TextLine line = {0}; text_next_line(file.text, &line);) {
        const char *typed = included_name(arena, line);
        bool moves = typed && leaves_its_folder(typed);
        size_t label = strcspn(line.text, ":\"\n");
        if (moves && line.text[label] == ':')
            buffer_append(&text, line.text, label + 1);
        if (moves)
            buffer_printf(&text, "        .include \"%s\"\n", base_name(typed));
        else
            buffer_append(&text, line.text, (size_t)line.length + (line.text[line.length] == '\n'));
        if (!typed)
            continue;
        const char *path = beside(arena, file.path, typed);
        const char *problem = add_file(assignment, sources, path,
                                       beside(arena, file.name, moves ? base_name(typed) : typed));
        if (problem && !sources->problem)
            sources->problem = arena_printf(arena, "cannot include %s: %s", path, problem);
    }
    sources->files.items[index].text = arena_take(arena, &text);
}

Sources gather_sources(Assignment *assignment, const TextFile *first) {
    Sources sources = {0};
    if (first->path)
        arena_push(&assignment->arena, &sources.files, (GivenFile){first->path, "", first->text});
    for (size_t i = 0; i < sources.files.count; i++)
        follow_includes(assignment, &sources, i);
    return sources;
}
