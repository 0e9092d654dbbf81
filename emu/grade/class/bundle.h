// One submission's files, in memory, with any zips opened. They are all that its program can see.
#pragma once

#include "emu/grade/class/roster.h"

typedef struct {
    const char *name;
    const char *problem;           // why there is no text, or NULL
    Buffer text;                   // decoded
    const char *entry;             // of the class, that holds it
    const char *likelier_encoding; // than the one that it was read in, or NULL
} BundledFile;

typedef struct {
    ARRAY(BundledFile) files;
    const char *problem; // with the whole submission, or NULL
    const char *encoding;
    const Host *host;
    size_t bytes, entries;
    Arena arena;
} Bundle;

void bundle_load(Bundle *bundle, const Roster *roster, const Submission *submission);
void bundle_free(Bundle *bundle);

// answer.c
// Each may be NULL.
typedef struct {
    const char *name;    // that the assignment asks for
    const char *starter; // its text
    const char *chosen;  // the name that the instructor gave
} Sought;

typedef struct {
    const BundledFile *file; // or NULL
    bool has_rivals;         // several could be it
    bool is_starter;
    bool is_guess; // it is not named as a source
} Choice;

// The file to grade. If there is no one such file, says why.
Choice bundle_choose(const Bundle *bundle, Sought sought, Buffer *problem);
// A Program's read_include, whose context is the bundle.
const char *bundle_include(void *context, const char *path, Buffer *text);
