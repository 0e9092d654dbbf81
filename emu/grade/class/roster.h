// Who handed in what. Every entry of the input ends up in a submission or among the skipped.
// Contents stay with the host until a submission is graded, so a class of any size takes little
// memory.
//
// listing.c finds the entries, grouping.c gives each an owner, and bundle.h opens one submission.
#pragma once

#include "emu/grade/names/names.h"
#include "emu/grade/platform/platform.h"
#include "isa/support/host.h"

enum {
    LIMIT_SUBMITTED_FILE_BYTES = 4 << 20,
    LIMIT_SUBMISSION_BYTES = 32 << 20, // unpacked, zips inside it included
    LIMIT_SUBMISSION_FILES = 1000,
    LIMIT_SUBMISSION_DEPTH = 16, // of folders
    LIMIT_ZIP_DEPTH = 3,
};

// A file or folder of a submission. Its name and entry are UTF-8, from decode_name.
typedef struct Part {
    const char *name;    // inside the submission; empty for its own folder
    const char *entry;   // inside the class, or as the command line has it
    const char *problem; // why it cannot be read, or NULL
    const char *path;    // on the host, or NULL if it is in the spool
    bool follows_link;   // it was named on the command line
    bool is_unsafe;      // its name points outside
    int64_t offset;
    size_t size;
    struct Part *next;
} Part;

typedef struct {
    Student student;
    Part *parts;
    const char *number;                 // that a name such as 张三2021002 holds, or NULL
    const char *chosen_file, *encoding; // by the instructor, or NULL
} Submission;

typedef struct {
    const char *entry, *reason;
    bool needs_human; // it may hold someone's work
} Skipped;

// Zeroed, it is empty.
typedef struct {
    ARRAY(Submission) submissions;
    ARRAY(Skipped) skipped;
    Draft *spool; // the entries of the class's zips, one after another
    int64_t spooled_bytes;
    Arena arena;
    // The caller sets these before anything is added. All but the host may be left out.
    const Host *host;
    const char *encoding;  // of the submissions' text and names, or NULL
    const char *platform;  // the name of one, or NULL to go by the class's names
    Names instructors_own; // paths of files and folders that are nobody's work
} Roster;

// A folder or zip is a class, sorted by name, and the other paths together are one more. False only
// if the spool cannot be written.
bool roster_read(Roster *roster, const char *const *paths, size_t count, Diagnostics *diagnostics);
// A file, folder or zip as one submission. With `id` NULL, its name gives the id.
void roster_add_one(Roster *roster, const char *path, const char *id, Diagnostics *diagnostics);
bool read_spooled(const Roster *roster, const Part *part, Buffer *bytes);
void roster_free(Roster *roster);

// How much of a file of this name is worth reading; 0 for a document, picture or the like.
size_t readable_bytes(const char *name);
extern const char not_a_source[];

// The names in a folder, but for litter, sorted. The list is the arena's. Returns NULL, or why the
// folder cannot be read.
const char *list_folder(const Host *host, const char *path, Arena *arena, Names *names);
