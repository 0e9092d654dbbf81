// A gradebook's roster: its rows by id, by name and by group.
#pragma once

#include "emu/grade/gradebook/columns.h"
#include "isa/support/names.h"

// The rows that have one text.
typedef struct Hit {
    size_t row, column;
    const char *text; // as the gradebook has it
    const struct Hit *next;
} Hit;

typedef struct {
    Gradebook *book;
    Arena *arena;            // the gradebook's, which holds every list here
    NameTable ids;           // by folded_id
    NameTable participants;  // Moodle's
    NameTable names, groups; // by name_key
    const char **name_of;    // for each row; empty if the gradebook has none
    bool is_worksheet;
    bool is_export; // of Moodle or Canvas, so that an id it lacks is not in the course
} People;

// Takes ids from --id-column, or else from the columns that are headed as ids.
People people_of(Gradebook *book);
// Takes them from the other columns that are not of marks or row numbers. False if there is none.
bool people_try_other_ids(People *people);
// Adds the groups of a second table, such as Canvas's export of a group set.
void people_add_groups(People *people, Gradebook *groups);
void people_free(People *people);

const Hit *people_with_id(const People *people, const char *id);
const Hit *people_named(const People *people, const char *name);
const Hit *people_in_group(const People *people, const char *name);
// Whether a platform's spelling of a name can be that of the row.
bool people_name_agrees(const People *people, size_t row, const char *name);
bool hits_row(const Hit *hit, size_t row);

// mentions.c. What a file's name holds of the roster.
typedef struct {
    const Hit *hit;
    bool stands_alone; // it is enough to go by
} Mention;

typedef ARRAY(Mention) Mentions;

Mentions ids_mentioned(const People *people, const char *text);
// `assignment` is a word that may stand beside a name.
Mentions names_mentioned(const People *people, const char *text, const char *assignment);

// identify.c. Which rows one submission belongs to, or with a doubt only might.
typedef struct {
    const Hit *hits;
    Doubt doubt;
    bool is_unknown; // nothing in the gradebook is like it
} Claim;

// `by_name` lets a platform's student be found by name alone.
Claim identify(const People *people, const Graded *graded, const char *assignment, bool by_name);
