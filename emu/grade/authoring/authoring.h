// What an instructor makes from an assignment.
#pragma once

#include "emu/grade/assignment/assignment.h"
#include "emu/grade/class/zip.h"
#include "emu/grade/results/results.h"

// Files to write into a folder or a zip. Zeroed, there are none.
typedef struct {
    ARRAY(ZipMember) members;
    Arena arena;
} Package;

// package.c. The buffer moves when the next file is added.
Buffer *package_add(Package *package, const char *name, bool executable);
// A text file. It is UTF-8, and says so if the assignment names another encoding.
Buffer *package_add_text(Package *package, const Assignment *assignment, const char *name);
// The starter under that name, and the files that it includes.
bool package_starter(const Assignment *assignment, const char *name, Package *package,
                     Diagnostics *diagnostics);
void package_free(Package *package);

// scaffold.c: a small assignment that already works.
void package_scaffold(const char *name, Package *package);

// freeze.c: assignment.yaml and whatever it names, with the reference's results in place of the
// reference. Without `everything` it is for students: it has other data, and no hidden tests or
// questions.
bool package_frozen(const Assignment *assignment, bool everything, Package *package,
                    Diagnostics *diagnostics);
// As YAML, in double quotes.
const char *quoted(Arena *arena, const char *text);

// handout.c
bool package_handout(const Assignment *assignment, Package *package, Diagnostics *diagnostics);
// The paths of the files of the handout in that folder, if it holds one. The list is the arena's.
Names list_handout(const Host *host, const char *folder, Arena *arena);
// autograder.c: Gradescope's zip, with this very program and the libraries that it has loaded.
bool package_autograder(const Assignment *assignment, Package *package, Diagnostics *diagnostics);

// One program that the assignment was tried on.
typedef struct {
    const char *name;
    bool should_pass;
    double score;
    const char *failed_test; // the first, or NULL
    Verdict verdict;         // on that test, or a pass
    const char *message;
} Probe;

typedef struct {
    ARRAY(Probe) probes;
    double full_score;             // of the tests
    ARRAY(const char *) pasteable; // the tests whose graded results are in the handout
    size_t variants;               // of questions, for which a key was found
    Arena arena;                   // holds the rest
} Audit;

// audit.c: tries the reference, wrong versions of it, the starter and the files in wrong/. False if
// any gets what it should not.
bool audit_assignment(const Assignment *assignment, Audit *audit, Diagnostics *diagnostics);
// The shortest program for a test, which stops at once.
const char *idle_program(Arena *arena, const Test *test);
// loopholes.c: warns of marks that could be had without the work, or lost in spite of it.
void find_loopholes(const Assignment *assignment, Audit *audit, Diagnostics *diagnostics);

// mutants.c: the slips that students make, applied to a right program.
typedef struct {
    const char *name;
    // Changes instruction `index` and returns true, if the slip can be made there and could matter.
    bool (*apply)(Image *image, size_t index);
} Slip;

extern const Slip slips[]; // the last has no name
// Whether the program has a loop, and more than one vector length.
bool is_strip_mined(const Image *image);
