#include "emu/net/graph/permutation.h"

#include "emu/net/graph/node_names.h"
#include "isa/interconnection.h"
#include "isa/support/array.h"
#include "isa/support/text.h"

#include <ctype.h>
#include <string.h>

#define NOBODY UINT32_MAX

typedef struct {
    const char *at;
    uint32_t node_count;
    uint32_t *source_of; // each destination, or NOBODY
    Buffer *problem;
    bool is_packed; // each character is a node
} Parser;

static void skip(Parser *parser, const char *characters) {
    parser->at += strspn(parser->at, characters);
}

static bool take(Parser *parser, const char *text) {
    skip(parser, " \t\n");
    bool found = starts_with(parser->at, text);
    parser->at += found ? strlen(text) : 0;
    return found;
}

static bool expected(Parser *parser, const char *what) {
    buffer_printf(parser->problem, "expected %s ", what);
    if (*parser->at)
        buffer_printf(parser->problem, "at '%.20s'", parser->at);
    else
        buffer_add(parser->problem, "at the end");
    buffer_add(parser->problem,
               "; write a function such as shuffle, cycles such as '(0 7 6)(1 3)', or pairs such "
               "as 5:3,4:1");
    return false;
}

static bool read_node(Parser *parser, uint32_t *node) {
    skip(parser, " \t\n");
    size_t length = 0;
    while (isalnum((unsigned char)parser->at[length]) && !(length && parser->is_packed))
        length++;
    if (!length)
        return expected(parser, "a node's number");
    parser->at += length;
    return node_number_parse(parser->at - length, length, parser->node_count, node,
                             parser->problem);
}

static bool join(Parser *parser, uint32_t source, uint32_t destination) {
    if (parser->source_of[destination] != NOBODY) {
        buffer_printf(parser->problem, "node %u is a destination twice, of %u and of %u",
                      destination, parser->source_of[destination], source);
        return false;
    }
    parser->source_of[destination] = source;
    return true;
}

typedef ARRAY(uint32_t) Cycle;

static bool read_members(Parser *parser, Cycle *cycle) {
    if (!take(parser, "("))
        return expected(parser, "'('");
    do {
        uint32_t node = 0;
        if (cycle->count && !*parser->at)
            return expected(parser, "')'");
        if (!read_node(parser, &node))
            return false;
        array_push(cycle, node);
        skip(parser, " \t\n,");
    } while (!take(parser, ")"));
    return true;
}

static bool read_cycle(Parser *parser) {
    Cycle cycle = {0};
    bool valid = read_members(parser, &cycle);
    int64_t length = (int64_t)cycle.count, power = interconnection_take_power(&parser->at);
    for (int64_t i = 0; valid && i < length; i++)
        valid = join(parser, cycle.items[i], cycle.items[(i + power % length + length) % length]);
    array_free(&cycle);
    return valid;
}

// Books print (0 1)(2 3) as (01)(23). That is meant if no cycle has a blank or comma, and one of
// them cannot be a decimal node on its own.
static bool are_cycles_packed(const Parser *parser) {
    bool needs_packing = false;
    for (const char *at = parser->at; (at = strchr(at, '('));) {
        size_t length = strspn(++at, "0123456789ABCDEFabcdef");
        if (at[length] != ')')
            return false;
        needs_packing |= length > 1 && (*at == '0' || digits_at(at) < length ||
                                        strtoull(at, NULL, 10) >= parser->node_count);
    }
    return needs_packing;
}

static bool read_cycles(Parser *parser) {
    parser->is_packed = are_cycles_packed(parser);
    if (parser->is_packed && parser->node_count > 16)
        return expected(parser, "blanks between the nodes of a cycle");
    for (; *parser->at; skip(parser, " \t\n,"))
        if (!read_cycle(parser))
            return false;
    for (uint32_t node = 0; node < parser->node_count; node++)
        if (parser->source_of[node] == NOBODY)
            parser->source_of[node] = node;
    return true;
}

// One node, a range such as 0-4, or * for all.
static bool read_destinations(Parser *parser, uint32_t *first, uint32_t *last) {
    *first = 0;
    *last = parser->node_count - 1;
    if (take(parser, "*"))
        return true;
    if (!read_node(parser, first))
        return false;
    *last = *first;
    if (take(parser, "-") && !read_node(parser, last))
        return false;
    return *first <= *last || expected(parser, "a rising range");
}

static bool read_pairs(Parser *parser) {
    do {
        uint32_t source = 0, destination = 0, last = 0;
        if (!read_node(parser, &source))
            return false;
        if (!take(parser, ":") && !take(parser, "->") && !take(parser, "→"))
            return expected(parser, "':'");
        if (!read_destinations(parser, &destination, &last))
            return false;
        while (destination <= last)
            if (!join(parser, source, destination++))
                return false;
        skip(parser, " \t\n,;");
    } while (*parser->at);
    return true;
}

// Not the K of σ_(K), nor an inner function.
static bool brackets_a_node(const char *text, const char *bracket) {
    if (!bracket || (bracket > text && strchr("_^{", bracket[-1])))
        return false;
    const unsigned char *inside = (const unsigned char *)bracket + 1 + strspn(bracket + 1, " ");
    return isdigit(inside[0]) || (isxdigit(inside[0]) && !isalnum(inside[1]));
}

// Copies the function, without the node that one such as cube0(shuffle(4)) is applied to.
static bool split_off_node(Parser *parser, Buffer *name, uint32_t *first, uint32_t *last) {
    const char *bracket = strrchr(parser->at, '(');
    if (!brackets_a_node(parser->at, bracket)) {
        buffer_add(name, parser->at);
        return true;
    }
    buffer_printf(name, "%.*s", (int)(bracket - parser->at), parser->at);
    parser->at = bracket + 1;
    if (!read_node(parser, first))
        return false;
    *last = *first;
    if (!take(parser, ")"))
        return expected(parser, "')'");
    buffer_add(name, parser->at);
    return true;
}

static bool read_function(Parser *parser) {
    Interconnection function = 0;
    Buffer name = {0};
    uint32_t node = 0, last = parser->node_count - 1;
    bool valid = split_off_node(parser, &name, &node, &last) &&
                 interconnection_parse(buffer_text(&name), &function, parser->problem) &&
                 interconnection_fits(function, parser->node_count, parser->problem);
    for (; valid && node <= last; node++)
        parser->source_of[interconnection_apply(function, parser->node_count, node)] = node;
    buffer_free(&name);
    return valid;
}

// Where node 0 sends, then node 1, and so on.
static bool read_list(Parser *parser) {
    for (uint32_t source = 0, destination = 0; source < parser->node_count; source++) {
        if (!read_node(parser, &destination) || !join(parser, source, destination))
            return false;
        skip(parser, " \t\n,");
    }
    if (!take(parser, "]"))
        return expected(parser, "']', after a destination for each node,");
    skip(parser, " \t\n");
    return !*parser->at || expected(parser, "nothing more");
}

static bool read_any_form(Parser *parser) {
    const char *text = parser->at;
    if (take(parser, "["))
        return read_list(parser);
    if (*text == '(')
        return read_cycles(parser);
    bool has_pairs = strchr(text, ':') || strstr(text, "->") || strstr(text, "→");
    return has_pairs || !*text || isdigit((unsigned char)*text) ? read_pairs(parser)
                                                                : read_function(parser);
}

static int compare_connections(const void *left, const void *right) {
    const Connection *a = left, *b = right;
    return a->source != b->source ? ORDER_OF(a->source, b->source)
                                  : ORDER_OF(a->destination, b->destination);
}

// Folding alone would make σ₍₂₎, a sub-shuffle, into σ(2), the shuffle of a node.
static void fold_keeping_subscripts(Buffer *out, const char *text) {
    for (const char *bracket; (bracket = strstr(text, "₍")); text = bracket + strlen("₍")) {
        text_fold(out, text, (size_t)(bracket - text));
        buffer_add(out, "_(");
    }
    text_fold(out, text, strlen(text));
}

bool permutation_parse(const char *text, uint32_t node_count, Permutation *permutation,
                       Buffer *problem) {
    Buffer folded = {0};
    fold_keeping_subscripts(&folded, text);
    Parser parser = {buffer_text(&folded), node_count, allocate(node_count, sizeof(uint32_t)),
                     problem};
    memset(parser.source_of, 0xff, node_count * sizeof(uint32_t));
    skip(&parser, " \t\n");
    bool valid = read_any_form(&parser);
    *permutation = (Permutation){0};
    if (valid) {
        Connection *connections = allocate(node_count, sizeof *connections);
        uint32_t count = 0;
        for (uint32_t node = 0; node < node_count; node++)
            if (parser.source_of[node] != NOBODY)
                connections[count++] = (Connection){parser.source_of[node], node};
        qsort(connections, count, sizeof *connections, compare_connections);
        *permutation = (Permutation){node_count, count, connections};
    }
    free(parser.source_of);
    buffer_free(&folded);
    return valid;
}

bool permutation_is_whole(const Permutation *permutation) {
    for (uint32_t i = 0; i < permutation->count; i++)
        if (permutation->connections[i].source != i)
            return false;
    return permutation->count == permutation->node_count;
}

void permutation_print_cycles(const Permutation *permutation, Buffer *out) {
    bool *printed = allocate(permutation->count, sizeof *printed);
    for (uint32_t first = 0; first < permutation->count; first++) {
        if (printed[first])
            continue;
        for (uint32_t at = first; !printed[at]; at = permutation->connections[at].destination) {
            buffer_printf(out, "%c%u", at == first ? '(' : ' ', at);
            printed[at] = true;
        }
        buffer_add_char(out, ')');
    }
    free(printed);
}

void permutation_free(Permutation *permutation) {
    free(permutation->connections);
    *permutation = (Permutation){0};
}
