// Edge lists as people type and export them: "0 1", "0,1", "0-1", "(0,1)(1,2)", or "0 -> 1" for a
// one-way link, with comments, and with a title or column names above the first edge.
#include "emu/net/graph/wiring.h"

#include "emu/formats/table_reader.h"
#include "isa/support/text.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

enum { MOST_FAULTY_LINES = 20 };

typedef struct {
    Wiring *wiring;
    TableReader table;
    size_t column;
    const char *at;        // in that cell
    bool has_more_columns; // than two, by its heading
} Reader;

static TableCell cell_of(const Reader *reader) {
    return table_cell_at(&reader->table, reader->column);
}

static void go_to(Reader *reader, size_t column) {
    reader->column = column;
    reader->at = cell_of(reader).text;
}

// Moves on from the end of a cell.
static void advance(Reader *reader) {
    if (!*reader->at && *cell_of(reader).text)
        go_to(reader, reader->column + 1);
}

static bool take(Reader *reader, const char *text) {
    bool found = starts_with(reader->at, text);
    reader->at += found ? strlen(text) : 0;
    return found;
}

static bool refuse(const Reader *reader, const char *problem, const char *hint) {
    TableCell cell = cell_of(reader);
    table_error(&reader->table, cell, reader->wiring->diagnostics, "%s", problem);
    if (text_is_utf8(cell.text, strlen(cell.text)))
        diagnose_hint(reader->wiring->diagnostics, "write an edge a line, as in '0 1'%s", hint);
    return false;
}

static bool read_node(Reader *reader, uint32_t *node) {
    Wiring *wiring = reader->wiring;
    advance(reader);
    // NumPy saves 1 as 1.000000000000000000e+00.
    char *end = NULL;
    double number = strtod(reader->at, &end);
    if (!isdigit((unsigned char)*reader->at) || number != floor(number) ||
        isalpha((unsigned char)*end))
        return refuse(reader, "expected a node's number, from 0 up", "");
    if (number >= LIMIT_NODES)
        return table_error(&reader->table, cell_of(reader), wiring->diagnostics,
                           "too many nodes: the limit is %d, numbered from 0", LIMIT_NODES);
    *node = (uint32_t)number;
    reader->at = end;
    if (!wiring->first_mention[*node])
        wiring->first_mention[*node] = reader->table.line;
    if (*node >= wiring->topology->node_count)
        wiring->topology->node_count = wiring->topology->vertex_count = *node + 1;
    return true;
}

// Reads what stands between two nodes, and says whether it is a one-way arrow.
static bool read_joint(Reader *reader) {
    advance(reader);
    // In "0 -1" the dash is a sign.
    if (reader->at == cell_of(reader).text && *reader->at == '-' &&
        isdigit((unsigned char)reader->at[1]))
        return false;
    bool one_way = take(reader, "->") || take(reader, "-->") || take(reader, "→");
    if (!one_way && !take(reader, "<->") && !take(reader, "↔"))
        reader->at += strspn(reader->at, "-:, ");
    return one_way;
}

static bool read_edge(Reader *reader) {
    Wiring *wiring = reader->wiring;
    TableCell first = cell_of(reader);
    uint32_t source = 0, target = 0;
    if (!read_node(reader, &source))
        return false;
    bool one_way = read_joint(reader);
    if (!read_node(reader, &target))
        return false;
    if (source == target)
        return table_error(&reader->table, first, wiring->diagnostics,
                           "node %u is linked to itself", source);
    if (wiring->links.count >= 2 * (size_t)LIMIT_LINKS)
        return table_error(&reader->table, cell_of(reader), wiring->diagnostics,
                           "too many links: the limit is %d", LIMIT_LINKS);
    (one_way ? wire_one_way : wire_both_ways)(wiring, source, target);
    return true;
}

// Words under a heading of their own, unless they could change the graph.
static bool at_remark(const Reader *reader) {
    if (!reader->has_more_columns || !(isalpha((unsigned char)*reader->at) || *reader->at & 0x80))
        return false;
    for (size_t i = reader->column; i < reader->table.cells.count; i++)
        if (strcasecmp(reader->table.cells.items[i].text, "directed") == 0)
            return false;
    return true;
}

// "1. 0 1" is a numbered edge, but "1. 2." is an edge from NumPy.
static bool has_list_number(const TableReader *table) {
    const char *second = table_cell_at(table, 1).text;
    size_t digits = digits_at(second);
    return table_list_number(table->row) && strchr(table_cell_at(table, 0).text, '.') && digits &&
           (second[digits] ? second[digits] != '.' : table->cells.count > 2);
}

static bool read_edges(Reader *reader) {
    while (read_edge(reader)) {
        // Only brackets tell a second edge from a weight or a row of an adjacency list.
        TableCell last = cell_of(reader);
        bool is_closed = !*reader->at && last.ends_group;
        while (!*reader->at && reader->column < reader->table.cells.count)
            go_to(reader, reader->column + 1);
        if (!*reader->at || at_remark(reader))
            return true;
        if (!is_closed)
            return refuse(reader, "an edge has two nodes and no more", "; links have no weights");
    }
    return false;
}

// A word and a number are a damaged edge. With a number further on, the line still could be.
static bool skip_heading(Reader *reader) {
    const TableReader *table = &reader->table;
    size_t numbers = 0;
    array_each (cell, &table->cells)
        numbers += isdigit((unsigned char)cell->text[strspn(cell->text, "+-")]) != 0;
    bool is_word = isalpha((unsigned char)*reader->at) || *reader->at & 0x80;
    if (reader->wiring->topology->node_count || *reader->at == '#' ||
        (!is_word && strpbrk(reader->at, "0123456789")) || (numbers && !is_word) ||
        isdigit((unsigned char)*table_cell_at(table, reader->column + 1).text))
        return false;
    if (numbers > 1)
        diagnose_warning(reader->wiring->diagnostics, table_place(table, cell_of(reader)),
                         "this line is taken for a heading, not an edge");
    reader->has_more_columns |= table->cells.count - reader->column > 2;
    return true;
}

static bool read_row(Reader *reader) {
    const TableReader *table = &reader->table;
    go_to(reader, has_list_number(table) ? 1 : table_indent(table));
    return table->is_comment || !*reader->at || skip_heading(reader) || read_edges(reader);
}

bool wire_edge_list(Wiring *wiring, const char *path) {
    Buffer text = {0};
    Reader reader = {.wiring = wiring};
    const char *failure = host_read_text(wiring->host, path, &text);
    uint32_t faults = failure != NULL;
    if (failure)
        diagnose_error(wiring->diagnostics, (Place){.file = path}, "cannot read the edge list: %s",
                       failure);
    wiring->first_mention = allocate(LIMIT_NODES, sizeof *wiring->first_mention);
    table_open(&reader.table, path, failure ? "" : buffer_text(&text), TABLE_PAIRS);
    while (faults < MOST_FAULTY_LINES && table_next_row(&reader.table))
        faults += !read_row(&reader);
    faults += !table_close(&reader.table, wiring->diagnostics);
    buffer_free(&text);
    if (!faults && !wiring->links.count)
        return diagnose_error(wiring->diagnostics, (Place){.file = path},
                              "no edges; write one a line as two node numbers, as in '0 1'");
    return !faults;
}
