// An assignment, ready to grade with: each test has its machine, its data and the expected values.
// docs/grading.md describes the file.
#pragma once

#include "emu/analysis/sweep.h"
#include "emu/formats/yaml_tree.h"
#include "emu/grade/assignment/late.h"
#include "emu/grade/stage/stage.h"
#include "isa/support/seed.h"

enum {
    ASSIGNMENT_FORMAT = 2,
    LIMIT_TESTS = 1000,
    LIMIT_DEFINES = 256,
    LIMIT_DATA_BYTES = 256 << 20, // of all tests and nodes together
};

typedef struct {
    const char *path, *text; // NULL when the assignment has none
} TextFile;

typedef enum { ASK_CYCLES, ASK_CONVOYS, ASK_CHIMES, ASK_T_START, ASK_N_HALF, ASK_COUNT } Ask;

// A pencil-and-paper question, of which each student gets a variant.
typedef struct {
    Task task;
    Ask ask;
    TextFile listing;
    ARRAY(Sweep) varied; // one axis each
} Question;

// A source, and then the files that it includes. Empty if there is no such source.
typedef struct {
    ARRAY(GivenFile) files;
    const char *problem; // with the first file that could not be had, or NULL
} Sources;

// Its tests and questions, and all that they hold, live in its arena.
typedef struct Assignment {
    const char *path, *name;
    const char *file; // the answer's name, where a submission has several sources; or NULL
    TextFile source, reference, starter, handout;
    Sources given; // the starter and its includes, as students get them
    uint64_t seed;
    LatePolicy late;
    ARRAY(Test) tests;
    ARRAY(Question) questions;
    size_t data_bytes;
    Arena arena;
    Host host; // for the files that it names, and for submissions
} Assignment;

// These read the file, make the data and run the reference. The caller frees the assignment even
// after a failure.
bool assignment_read(const char *path, const Host *host, Assignment *assignment,
                     Diagnostics *diagnostics);
bool assignment_parse(const char *path, const char *text, const Host *host, Assignment *assignment,
                      Diagnostics *diagnostics);
void assignment_free(Assignment *assignment);

static inline Program reference_of(const Assignment *assignment) {
    return (Program){assignment->reference.path, assignment->reference.text, .is_reference = true};
}

// includes.c
Sources gather_sources(Assignment *assignment, const TextFile *first);

extern const char *const ask_names[ASK_COUNT];
