#include "emu/net/graph/node_names.h"

#include "isa/support/text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#define NOT_A_NODE UINT32_MAX

uint32_t node_bits(uint32_t node_count) {
    return node_count > 1 ? 32 - (uint32_t)__builtin_clz(node_count - 1) : 1;
}

static uint32_t value_in_base(const char *digits, size_t length, uint32_t base) {
    uint32_t value = 0;
    for (size_t i = 0; i < length; i++) {
        int digit = tolower((unsigned char)digits[i]);
        uint32_t worth = (uint32_t)(isdigit(digit) ? digit - '0' : digit - 'a' + 10);
        if (!isxdigit(digit) || worth >= base || value > LIMIT_NODES)
            return NOT_A_NODE;
        value = value * base + worth;
    }
    return length ? value : NOT_A_NODE;
}

// No decimal node has as many digits as a binary one, unless it begins with a zero.
static uint32_t value_of_name(const char *text, size_t length, uint32_t node_count) {
    if (length > 2 && strncasecmp(text, "0x", 2) == 0)
        return value_in_base(text + 2, length - 2, 16);
    if (length > 2 && strncasecmp(text, "0b", 2) == 0)
        return value_in_base(text + 2, length - 2, 2);
    if (length == node_bits(node_count) && value_in_base(text, length, 2) != NOT_A_NODE)
        return value_in_base(text, length, 2);
    return value_in_base(text, length, length == 1 && node_count <= 16 ? 16 : 10);
}

bool node_number_parse(const char *text, size_t length, uint32_t node_count, uint32_t *node,
                       Buffer *problem) {
    uint32_t in_binary = value_in_base(text, length, 2);
    *node = value_of_name(text, length, node_count);
    if (in_binary != NOT_A_NODE && in_binary != *node && *text == '0')
        buffer_printf(problem,
                      "'%.*s' could be binary or decimal: write %u binary digits, or no leading 0",
                      (int)length, text, node_bits(node_count));
    else if (*node >= node_count)
        buffer_printf(problem, "node %.*s does not exist: the nodes are 0 to %u", (int)length, text,
                      node_count - 1);
    else
        return true;
    return false;
}

// Books list a hypercube's bits from the highest, and a grid's dimensions from the lowest.
static bool has_coordinates(const Topology *topology) {
    return topology->dimensions && topology->kind != TOPOLOGY_HYPERCUBE;
}

static bool read_coordinates(const char *at, const Topology *topology, uint32_t *node) {
    *node = 0;
    for (uint32_t d = 0, weight = 1; d < topology->dimensions; weight *= topology->radix[d++]) {
        if (d && *at++ != ',')
            return false;
        at += strspn(at, " ");
        size_t length = digits_at(at);
        uint32_t digit = value_in_base(at, length, 10);
        if (digit >= topology->radix[d])
            return false;
        *node += digit * weight;
        at += length + strspn(at + length, " ");
    }
    return has_coordinates(topology) && !*at;
}

static void describe_coordinates(const Topology *topology, Buffer *problem) {
    if (!has_coordinates(topology)) {
        buffer_printf(problem, "its nodes have no coordinates, and are 0 to %u",
                      topology->node_count - 1);
        return;
    }
    buffer_add(problem, "its coordinates go from 0 up to ");
    for (uint32_t d = 0; d < topology->dimensions; d++)
        buffer_printf(problem, "%c%u", d ? ',' : '(', topology->radix[d] - 1);
    buffer_add_char(problem, ')');
}

bool node_name_parse(const char *text, const Topology *topology, uint32_t *node, Buffer *problem) {
    Buffer folded = {0};
    text_fold(&folded, text, strlen(text));
    char *name = folded.data;
    if (*name == '(' && name[folded.length - 1] == ')')
        name++ [folded.length - 1] = '\0';
    bool is_point = strchr(name, ',') != NULL;
    bool valid = is_point
                     ? read_coordinates(name, topology, node)
                     : node_number_parse(name, strlen(name), topology->node_count, node, problem);
    if (is_point && !valid) {
        buffer_printf(problem, "%s has no node %s: ", topology->name, text);
        describe_coordinates(topology, problem);
    }
    buffer_free(&folded);
    return valid;
}
