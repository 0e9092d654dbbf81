// Single values of an assignment file.
#include "emu/grade/assignment/reader.h"

#include "isa/support/suggest.h"
#include "isa/support/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <strings.h>

bool error_on(Reader *reader, const YamlNode *node, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnose(reader->diagnostics, SEVERITY_ERROR, node->place, format, arguments);
    va_end(arguments);
    return false;
}

static bool check_key(Reader *reader, const YamlNode *map, const YamlNode *node, const char *what,
                      const char *keys) {
    Suggestion nearest = suggestion_for(node->key);
    for (const char *at = keys; *at; at += strspn(at, " ")) {
        char key[SUGGESTION_SIZE];
        at += snprintf(key, sizeof key, "%.*s", (int)strcspn(at, " "), at);
        if (strcasecmp(key, node->key) == 0)
            return yaml_child(map, node->key) == node ||
                   diagnose_error(reader->diagnostics, node->key_place, "'%s' is already set",
                                  node->key);
        suggestion_offer(&nearest, key);
    }
    diagnose_error(reader->diagnostics, node->key_place, "%s has no key '%s'", what, node->key);
    if (suggestion_likely(&nearest))
        diagnose_hint(reader->diagnostics, "did you mean '%s'?", nearest.best);
    else
        diagnose_hint(reader->diagnostics, "the keys are: %s", keys);
    return false;
}

bool check_keys(Reader *reader, const YamlNode *map, const char *what, const char *keys) {
    if (map->kind != YAML_MAP)
        return error_on(reader, map, "%s is written as {key: value, ...}", what);
    bool valid = true;
    each_child (node, map)
        valid &= check_key(reader, map, node, what, keys);
    return valid;
}

static const char *subject_of(const YamlNode *node) {
    return node->key ? node->key : "this";
}

const YamlNode *field_of_kind(Reader *reader, const YamlNode *node, YamlKind kind) {
    static const char *const shapes[] = {[YAML_TEXT] = "a single value",
                                         [YAML_LIST] = "a list, as in [a, b]",
                                         [YAML_MAP] = "entries, as in {key: value}"};
    if (!node || node->kind == kind)
        return node;
    if (node->kind != YAML_TEXT || *node->text)
        error_on(reader, node, "%s takes %s", subject_of(node), shapes[kind]);
    return NULL;
}

bool field_text(Reader *reader, const YamlNode *node, const char **text) {
    if (!node)
        return true;
    if (!field_of_kind(reader, node, YAML_TEXT))
        return false;
    if (!*node->text)
        return error_on(reader, node, "%s needs a value", subject_of(node));
    *text = node->text;
    return true;
}

bool field_flag(Reader *reader, const YamlNode *node, bool *flag) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (size_t i = 0; node && i < COUNT_OF(words); i++)
        if (strcasecmp(node->text, words[i]) == 0) {
            *flag = i % 2;
            return true;
        }
    return !node || error_on(reader, node, "%s takes true or false", subject_of(node));
}

bool field_integer(Reader *reader, const YamlNode *node, int64_t low, int64_t high,
                   int64_t *value) {
    int64_t number = 0;
    if (!node)
        return true;
    if (!text_to_integer(node->text, &number) || number < low || number > high)
        return error_on(reader, node, "%s takes a whole number from %" PRId64 " to %" PRId64,
                        subject_of(node), low, high);
    *value = number;
    return true;
}

static bool text_to_real(const char *text, double *number) {
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && !*end;
}

bool field_real(Reader *reader, const YamlNode *node, double low, double high, double *value) {
    double number = 0;
    if (!node)
        return true;
    if (!text_to_real(node->text, &number) || !(number >= low && number <= high))
        return error_on(reader, node, "%s takes a number from %g to %g", subject_of(node), low,
                        high);
    *value = number;
    return true;
}

bool field_file(Reader *reader, const YamlNode *node, TextFile *file) {
    const char *name = NULL;
    if (!field_text(reader, node, &name) || !name)
        return !node;
    const char *path = path_beside(reader->arena, reader->assignment->path, name);
    FREED_BY(buffer_free) Buffer text = {0};
    const char *problem = host_read_regular_text(reader->host, path, &text);
    if (problem)
        return error_on(reader, node, "cannot read %s: %s", path, problem);
    *file = (TextFile){path, arena_take(reader->arena, &text)};
    return true;
}

static bool evaluate_element(Reader *reader, const YamlNode *node, const Task *task,
                             ElementType type, uint64_t *bits) {
    char nodes[16];
    snprintf(nodes, sizeof nodes, "%u", task->nodes);
    Define defines[LIMIT_DEFINES + 1];
    AsmOptions options = {.mvl = (uint32_t)task->settings.mvl, .defines = defines};
    bool defines_nodes = false;
    array_each (define, &task->defines) {
        defines[options.define_count++] = *define;
        defines_nodes |= strcasecmp(define->name, "NODES") == 0;
    }
    if (!defines_nodes)
        defines[options.define_count++] = (Define){"NODES", nodes};
    FREED_BY(diagnostics_free) Diagnostics found = {0};
    *bits = 0;
    bool valid = evaluate_constant(node->text, &options, type_is_real(type) ? type : TYPE_INT64,
                                   bits, &found) ||
                 error_on(reader, node, "'%s' is not a %s", node->text,
                          type_is_real(type) ? "number" : "whole number");
    array_each (cause, &found.list)
        if (cause->severity == SEVERITY_ERROR)
            diagnose_note(reader->diagnostics, "in '%s': %s", task->name, cause->message);
    return valid;
}

bool field_element(Reader *reader, const YamlNode *node, const Task *task, ElementType type,
                   uint64_t *bits) {
    const char *text = NULL;
    if (!field_text(reader, node, &text) || !text)
        return !node;
    int64_t integer = 0;
    double real = 0;
    if (!type_is_real(type) && text_to_integer(text, &integer)) {
        *bits = (uint64_t)integer;
        return true;
    }
    if (!type_is_real(type) || !text_to_real(text, &real))
        return evaluate_element(reader, node, task, type, bits);
    float single = strtof(text, NULL);
    *bits = type == TYPE_DOUBLE ? double_bits(real) : float_bits(single);
    return !isinf(type == TYPE_DOUBLE ? real : single) || strpbrk(text, "iI") ||
           error_on(reader, node, "%s is too large for a %s", text, type_name(type));
}

const YamlNode *inherited(const Reader *reader, const YamlNode *test, const char *key) {
    const YamlNode *own = yaml_child(test, key);
    return own ? own : yaml_child(reader->root, key);
}

const YamlNode *first_item(const YamlNode *list) {
    return !list ? NULL : list->kind == YAML_TEXT && *list->text ? list : list->first;
}

const YamlNode *next_item(const YamlNode *list, const YamlNode *item) {
    return item == list ? NULL : item->next;
}
