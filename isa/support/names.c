#include "isa/support/names.h"

#include "isa/support/allocate.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct NameEntry {
    const char *name;
    void *value;
} NameEntry;

static NameEntry *place_of(const NameTable *table, const char *name) {
    uint64_t hash = 0xcbf29ce484222325U;
    unsigned case_bit = table->heeds_case ? 0 : 0x20U;
    for (const char *at = name; *at; at++)
        hash = (hash ^ ((unsigned char)*at | case_bit)) * 0x100000001b3U;
    size_t index = (size_t)(hash ^ (hash >> 32)) & (table->capacity - 1);
    while (table->entries[index].name &&
           (table->heeds_case ? strcmp : strcasecmp)(table->entries[index].name, name) != 0)
        index = (index + 1) & (table->capacity - 1);
    return &table->entries[index];
}

void *names_find(const NameTable *table, const char *name) {
    return table->count ? place_of(table, name)->value : NULL;
}

static void grow(NameTable *table) {
    NameTable larger = *table;
    larger.capacity = table->capacity ? table->capacity * 2 : 32;
    larger.entries = allocate(larger.capacity, sizeof(NameEntry));
    for (size_t i = 0; i < table->capacity; i++)
        if (table->entries[i].name)
            *place_of(&larger, table->entries[i].name) = table->entries[i];
    free(table->entries);
    *table = larger;
}

void names_set(NameTable *table, const char *name, void *value) {
    if (table->count * 2 >= table->capacity)
        grow(table);
    NameEntry *entry = place_of(table, name);
    table->count += !entry->name;
    *entry = (NameEntry){name, value};
}

void names_free(NameTable *table) {
    free(table->entries);
    *table = (NameTable){.heeds_case = table->heeds_case};
}
