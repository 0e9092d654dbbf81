// The teacher's own export, with one column filled in. gradebook.c and columns.c find what its
// columns hold, people.h who is in it, match.c whose each row is, and fill.c writes the marks.
#pragma once

#include "emu/grade/gradebook/grid.h"
#include "emu/grade/results/results.h"
#include "emu/render/report.h"

#define NOWHERE SIZE_MAX

typedef struct {
    const char *path;
    Grid grid;
    size_t header;    // a row
    size_t column;    // for the marks
    size_t id_column; // that the user named, or NOWHERE
} Gradebook;

// A column is named by its heading or its number. Without a name, that for the marks is the one
// named like the assignment, or Moodle's Grade. With `assignment` NULL too, none is looked for.
typedef struct {
    const char *assignment, *column, *id_column;
    const char *encoding; // the user's, or NULL
} Wanted;

// The caller frees the grid even after a failure.
bool gradebook_parse(const char *path, const Buffer *bytes, Wanted wanted, Gradebook *book,
                     Diagnostics *diagnostics);
// The number in a first cell such as Moodle's "Participant 52", or NULL.
const char *participant_in(const Gradebook *book, size_t row);
// The id that a cell holds, without what protects it from a spreadsheet.
const char *gradebook_id(Gradebook *book, size_t row, size_t column);
// Canvas has rows for the points possible and the like.
bool is_student_row(const Gradebook *book, size_t row);

// In the gradebook's arena, with an element for each row.
typedef struct {
    size_t *owners;   // a submission, or NOWHERE
    bool *is_claimed; // some submission is, or may be, this student's
    size_t id_column; // that decided, or NOWHERE
    const char **names;
} Matching;

// match.c. Notes in the results who has no certain row, and whom Moodle's worksheet calls late.
// `groups` may be NULL.
Matching gradebook_match(Gradebook *book, Gradebook *groups, Results *results);

typedef struct {
    size_t submission;
    double mark;
    const char *old;
} Change;

// In the gradebook's arena.
typedef struct {
    size_t filled, comments;
    size_t comments_column; // or NOWHERE
    double out_of;          // 0 if nothing says
    ARRAY(Change) replaced;
    ARRAY(size_t) absent; // rows without a submission
} Filling;

typedef struct {
    double out_of; // 0 to go by the gradebook
    Language language;
} FillOptions;

// fill.c
Filling gradebook_fill(Gradebook *book, const Results *results, const Matching *matching,
                       FillOptions options, Buffer *out);
