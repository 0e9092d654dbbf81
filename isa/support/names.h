// A hash table from names to pointers that ignores ASCII letter case. Zeroed, it is empty.
#pragma once

#include <stddef.h>

typedef struct {
    struct NameEntry *entries;
    size_t count, capacity;
} NameTable;

void *names_find(const NameTable *table, const char *name);
// Adds or replaces. The table keeps `name` itself, not a copy.
void names_set(NameTable *table, const char *name, void *value);
void names_free(NameTable *table);
