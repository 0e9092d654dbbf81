// The entries of a class's folder or zip, before it is known whose they are.
#pragma once

#include "emu/grade/class/roster.h"

// Until they are grouped, parts bear their whole names inside the class, where a folder's ends in a
// slash.
typedef struct {
    Roster *roster;
    ARRAY(Part) parts;
    ARRAY(Skipped) skipped;
} Listing;

// Returns NULL, or why the folder or zip could not be read to its end.
const char *list_class(Listing *listing, const char *path);
// Whether the path is named as one student's work is, and holds no class.
bool is_one_students(const Listing *listing, const char *path);
void listing_free(Listing *listing);

// grouping.c. Moves the parts into the roster's submissions, in the order of each one's first part.
void group_by_student(Listing *listing);

// A README, a page or a table among the submissions, and the reason for skipping it.
bool is_stray(const char *name);
extern const char names_nobody[];

// Up to the first slash.
size_t first_part_length(const char *name);
