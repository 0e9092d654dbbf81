// What the names of files say: whose they are, and what they hold.
#pragma once

#include "isa/support/arena.h"

#include <stdbool.h>

typedef enum { PLATFORM_OTHER, PLATFORM_CANVAS, PLATFORM_MOODLE, PLATFORM_COUNT } Platform;

typedef struct {
    const char *id;
    const char *name; // empty if the platform gives none
    Platform platform;
    bool late;
} Student;

// Whose a class's top-level entry is. `*file` is what the student called it.
Student student_of(Arena *arena, const char *entry, bool is_folder, const char **file);
// The same, for a name that no platform gave.
Student plain_student(Arena *arena, const char *entry, bool is_folder);
// The number in an id such as 2021001-name, or else the whole id.
size_t student_number_length(const char *id);

#define SOURCE_EXTENSIONS ".s .asm .dlx .vs"

const char *base_name(const char *path);
// `extensions` is like ".s .asm". Letter case is ignored.
bool has_extension(const char *path, const char *extensions);
// What systems and editors leave behind: __MACOSX, dot files, Thumbs.db and backups.
bool is_litter(const char *path);
// Whether the path is absolute or has a `..`.
bool leaves_its_folder(const char *path);
// Whether two names are the same but for letter case and the -1 that Canvas adds on resubmission.
bool names_same_file(const char *submitted, const char *wanted);
