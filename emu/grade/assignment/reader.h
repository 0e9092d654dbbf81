// What the files that read an assignment share. Start at read_assignment, in assignment.c.
#pragma once

#include "emu/grade/assignment/assignment.h"
#include "emu/grade/names/names.h"

typedef struct {
    Assignment *assignment;
    const YamlNode *root;
    Diagnostics *diagnostics;
    Arena *arena;          // the assignment's
    const Host *host;      // the assignment's, where it stays if the assignment is moved
    uint64_t secret;       // known only to those who have the reference
    size_t practice_bytes; // the handout's data has a limit of its own
} Reader;

#define each_child(child, node)                                                                    \
    for (const YamlNode *(child) = (node) ? (node)->first : NULL; (child); (child) = (child)->next)

// fields.c. Those that take a node accept NULL, for a key that was left out, and then change
// nothing. Errors return false.
PRINTF_LIKE(3, 4) bool error_on(Reader *reader, const YamlNode *node, const char *format, ...);
// `keys` are separated by blanks.
bool check_keys(Reader *reader, const YamlNode *map, const char *what, const char *keys);
// The node if it is of that kind; NULL if it is absent or empty, or after an error.
const YamlNode *field_of_kind(Reader *reader, const YamlNode *node, YamlKind kind);
bool field_text(Reader *reader, const YamlNode *node, const char **text);
bool field_flag(Reader *reader, const YamlNode *node, bool *flag);
bool field_integer(Reader *reader, const YamlNode *node, int64_t low, int64_t high, int64_t *value);
bool field_real(Reader *reader, const YamlNode *node, double low, double high, double *value);
// Reads the file that the node names, beside the assignment.
bool field_file(Reader *reader, const YamlNode *node, TextFile *file);
// A number, or an expression in the task's defines, MVL and NODES.
bool field_element(Reader *reader, const YamlNode *node, const Task *task, ElementType type,
                   uint64_t *bits);
// The key's value in a test, or else at the top of the file.
const YamlNode *inherited(const Reader *reader, const YamlNode *test, const char *key);
// The items of a list, where a single word also counts as one.
const YamlNode *first_item(const YamlNode *list);
const YamlNode *next_item(const YamlNode *list, const YamlNode *item);

// task.c
bool read_task(Reader *reader, const YamlNode *node, const char *default_name, Task *task);
bool check_name_is_free(Reader *reader, const YamlNode *node, const Task *task);
// arrays.c: reads `data`, `outputs`, `scratch` and `expect`, and lays the arrays out.
bool read_arrays(Reader *reader, const YamlNode *node, Test *test);
DataArray *array_named(const Test *test, const char *name);
// contents.c
bool read_contents(Reader *reader, const YamlNode *node, const Test *test, DataArray *array);
// One list for all the nodes, or a list for each.
bool read_values(Reader *reader, const YamlNode *values, const Test *test, const DataArray *array,
                 uint8_t *bytes);
// layout.c
bool read_place(Reader *reader, const YamlNode *node, const Test *test, DataArray *array);
bool lay_out(Reader *reader, const YamlNode *node, Test *test);
// generate.c
void generate_array(DataArray *array, const Test *test);
// call.c: after the arrays.
void read_call(Reader *reader, const YamlNode *node, Test *test);
// rules.c
void read_rules(Reader *reader, const YamlNode *list, bool required, Test *test);
// test.c
void read_test(Reader *reader, const YamlNode *node);
// question.c
void read_question(Reader *reader, const YamlNode *node);
// reference.c: completes a test from a run of the reference.
bool run_reference(Reader *reader, Test *test);
