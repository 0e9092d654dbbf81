#include "emu/formats/yaml_tree.h"

#include "emu/formats/yaml_text.h"
#include "isa/support/decode.h"
#include "isa/support/limits.h"
#include "isa/support/names.h"
#include "isa/support/text.h"

#include <string.h>
#include <strings.h>
#include <yaml.h>

enum { DEEPEST = 64, HEAVIEST = 1000000 };

typedef struct {
    const char *path;
    ARRAY(const char *) lines;
    bool plain_ascii, has_tabs;
    yaml_parser_t parser;
    yaml_event_t event;
    NameTable anchors;
    size_t weight;
    Arena *arena;
    Diagnostics *diagnostics;
} Reader;

static const char *clean(Reader *reader, const char *text) {
    Buffer cleaned = {0};
    yaml_clean(text, &cleaned);
    reader->plain_ascii = text_is_ascii(buffer_text(&cleaned), cleaned.length);
    const char *copy = arena_take(reader->arena, &cleaned);
    for (TextLine line = {0}; text_next_line(copy, &line);)
        array_push(&reader->lines, line.text);
    return copy;
}

// libyaml counts columns in characters.
static uint32_t byte_at_column(const Reader *reader, const char *line, size_t column) {
    enum { FARTHEST = 1000 };
    if (reader->plain_ascii || column > FARTHEST)
        return (uint32_t)column;
    size_t at = 0;
    for (int32_t character = 0; column && line[at] != '\n'; column--)
        at += text_next(line + at, strnlen(line + at, 4), &character);
    return (uint32_t)at;
}

static Place place_of(const Reader *reader, yaml_mark_t begin, yaml_mark_t end) {
    Place place = {.file = reader->path, .line = (uint32_t)begin.line + 1};
    place.order = place.line;
    if (begin.line < reader->lines.count) {
        place.text = reader->lines.items[begin.line];
        place.begin = byte_at_column(reader, place.text, begin.column);
        place.end = end.line == begin.line ? byte_at_column(reader, place.text, end.column) : 0;
    }
    return place;
}

// A character that libyaml cannot take is known only by its offset.
static bool refuse_character(const Reader *reader) {
    const char *const *lines = reader->lines.items;
    const char *at = lines[0] + reader->parser.problem_offset;
    uint32_t line = 1;
    while (line < reader->lines.count && lines[line] <= at)
        line++;
    Place place = {reader->path, line, lines[line - 1], .order = line};
    const char *stray = text_first_stray(place.text, strcspn(place.text, "\n"));
    place.begin = place.end = (uint32_t)((stray ? stray : at) - place.text);
    return stray ? diagnose_stray_bytes(reader->diagnostics, place)
                 : diagnose_error(reader->diagnostics, place, "invalid YAML: %s",
                                  reader->parser.problem);
}

static bool advance(Reader *reader) {
    yaml_event_delete(&reader->event);
    yaml_parser_t *parser = &reader->parser;
    if (yaml_parser_parse(parser, &reader->event))
        return true;
    if (parser->error == YAML_READER_ERROR)
        return refuse_character(reader);
    // A key without its colon is noticed only on the next line.
    bool blame_context = parser->context && parser->error == YAML_SCANNER_ERROR;
    yaml_mark_t mark = blame_context ? parser->context_mark : parser->problem_mark;
    diagnose_error(reader->diagnostics, place_of(reader, mark, mark), "invalid YAML: %s",
                   parser->problem ? parser->problem : "unreadable");
    diagnose_hint(reader->diagnostics, "write each entry as `key: value`, with the blank, and "
                                       "indent the entries of a group equally");
    if (reader->has_tabs)
        diagnose_note(reader->diagnostics,
                      "tabs may not line up as they do in an editor; indent with spaces only");
    return false;
}

static YamlNode *read_node(Reader *reader, int depth);

static YamlNode *read_entry(Reader *reader, NameTable *keys, int depth) {
    YamlNode *key = read_node(reader, depth);
    if (!key)
        return NULL;
    if (key->kind != YAML_TEXT) {
        diagnose_error(reader->diagnostics, key->place, "a key must be plain text");
        return NULL;
    }
    const YamlNode *earlier = names_find(keys, key->text);
    if (earlier) {
        diagnose_error(reader->diagnostics, key->place, "'%s' is already set on line %u", key->text,
                       earlier->place.line);
        return NULL;
    }
    names_set(keys, key->text, key);
    YamlNode *value = advance(reader) ? read_node(reader, depth) : NULL;
    if (value) {
        value->key = key->text;
        value->key_place = key->place;
    }
    return value;
}

static bool read_children(Reader *reader, YamlNode *parent, int depth) {
    FREED_BY(names_free) NameTable keys = {.heeds_case = true};
    for (YamlNode **last = &parent->first; advance(reader); last = &(*last)->next) {
        if (reader->event.type == YAML_MAPPING_END_EVENT ||
            reader->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        *last =
            parent->kind == YAML_MAP ? read_entry(reader, &keys, depth) : read_node(reader, depth);
        if (!*last)
            return false;
        parent->weight += (*last)->weight;
    }
    return false;
}

static bool read_alias(Reader *reader, YamlNode *node) {
    const char *name = (const char *)reader->event.data.alias.anchor;
    const YamlNode *original = names_find(&reader->anchors, name);
    if (!original)
        return diagnose_error(reader->diagnostics, node->place, "no anchor is named '%s'", name);
    *node = *original;
    node->next = NULL;
    reader->weight += node->weight;
    return true;
}

static YamlNode *read_node(Reader *reader, int depth) {
    const yaml_event_t *event = &reader->event;
    YamlNode *node = arena_allocate(reader->arena, sizeof *node);
    *node = (YamlNode){
        .text = "", .place = place_of(reader, event->start_mark, event->end_mark), .weight = 1};
    if (depth > DEEPEST || ++reader->weight > HEAVIEST) {
        diagnose_error(reader->diagnostics, node->place,
                       "the document is nested deeper than %d or expands past %d entries", DEEPEST,
                       HEAVIEST);
        return NULL;
    }
    if (event->type == YAML_ALIAS_EVENT)
        return read_alias(reader, node) ? node : NULL;

    // Scalars, lists and maps all keep their anchor in the same place.
    const char *anchor = (const char *)event->data.scalar.anchor;
    anchor = anchor ? arena_string(reader->arena, anchor) : NULL;
    if (event->type == YAML_SCALAR_EVENT) {
        if (memchr(event->data.scalar.value, '\0', event->data.scalar.length)) {
            diagnose_error(reader->diagnostics, node->place, "text cannot hold a NUL character");
            return NULL;
        }
        node->text = arena_copy(reader->arena, (const char *)event->data.scalar.value,
                                event->data.scalar.length);
    } else {
        node->kind = event->type == YAML_MAPPING_START_EVENT ? YAML_MAP : YAML_LIST;
        if (!read_children(reader, node, depth + 1))
            return NULL;
    }
    if (anchor)
        names_set(&reader->anchors, anchor, node);
    return node;
}

static bool advance_twice(Reader *reader) {
    bool first = advance(reader);
    return first && advance(reader);
}

static const YamlNode *read_document(Reader *reader) {
    if (!advance_twice(reader))
        return NULL;
    if (reader->event.type == YAML_STREAM_END_EVENT) {
        YamlNode *empty = arena_allocate(reader->arena, sizeof *empty);
        *empty = (YamlNode){.kind = YAML_MAP, .text = "", .place = {reader->path, .line = 1}};
        return empty;
    }
    const YamlNode *root = advance(reader) ? read_node(reader, 0) : NULL;
    if (!root || !advance_twice(reader))
        return NULL;
    if (reader->event.type == YAML_STREAM_END_EVENT)
        return root;
    diagnose_error(reader->diagnostics,
                   place_of(reader, reader->event.start_mark, reader->event.end_mark),
                   "a second YAML document starts here; the file may hold only one");
    return NULL;
}

const YamlNode *yaml_read(const char *path, const char *text, Arena *arena,
                          Diagnostics *diagnostics) {
    if (strlen(text) > LIMIT_YAML_BYTES) {
        diagnose_error(diagnostics, (Place){.file = path},
                       "the file is larger than the limit of %d MiB for YAML",
                       LIMIT_YAML_BYTES >> 20);
        return NULL;
    }
    Reader reader = {.path = path,
                     .anchors.heeds_case = true,
                     .has_tabs = strchr(text, '\t'),
                     .arena = arena,
                     .diagnostics = diagnostics};
    const char *cleaned = clean(&reader, text);
    const YamlNode *root = NULL;
    if (yaml_parser_initialize(&reader.parser)) {
        yaml_parser_set_input_string(&reader.parser, (const unsigned char *)cleaned,
                                     strlen(cleaned));
        yaml_parser_set_encoding(&reader.parser, YAML_UTF8_ENCODING);
        root = read_document(&reader);
        yaml_event_delete(&reader.event);
        yaml_parser_delete(&reader.parser);
    } else {
        diagnose_error(diagnostics, (Place){.file = path}, "out of memory");
    }
    names_free(&reader.anchors);
    array_free(&reader.lines);
    return root;
}

const YamlNode *yaml_child(const YamlNode *map, const char *key) {
    for (const YamlNode *child = map->first; child && map->kind == YAML_MAP; child = child->next)
        if (strcasecmp(child->key, key) == 0)
            return child;
    return NULL;
}

bool yaml_check_format(const YamlNode *root, int newest, Diagnostics *diagnostics) {
    if (root->kind != YAML_MAP)
        return diagnose_error(diagnostics, root->place,
                              "expected lines of `key: value`, with a blank after each colon");
    const YamlNode *format = yaml_child(root, "format");
    int64_t version = 0;
    if (!format)
        return diagnose_error(diagnostics, root->place, "the line `format: %d` is missing", newest);
    if (!text_to_integer(format->text, &version) || version < 1 || version > newest)
        return diagnose_error(diagnostics, format->place,
                              "format '%s' is unknown; this chime reads up to format %d",
                              format->text, newest);
    return true;
}
