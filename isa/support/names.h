// A hash table from names to pointers. Zeroed, it is empty and ignores ASCII letter case.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    struct NameEntry *entries;
    size_t count, capacity;
    bool heeds_case; // set while it is empty, and kept by names_free
} NameTable;

void *names_find(const NameTable *table, const char *name);
// Adds or replaces. The table keeps `name` itself, not a copy.
void names_set(NameTable *table, const char *name, void *value);
void names_free(NameTable *table);
