// A test's `require` and `forbid`.
#include "emu/grade/assignment/reader.h"

#include <ctype.h>
#include <strings.h>

enum { MOST_RULES = 256 };

static bool add_named(const char *name, const AsmOptions *options, InstructionSet *set) {
    InstructionSet named = {0};
    bool is_vector = strcasecmp(name, "vector") == 0;
    if (!is_vector && !instruction_set_named(name, options, &named))
        return false;
    set->has_vectors |= is_vector;
    for (size_t opcode = 0; opcode < MOST_OPCODES; opcode++)
        set->sources[opcode] |= named.sources[opcode];
    return true;
}

// a > b is b < a. A compare with zero has no second operand to change places with.
static void add_mirror(char *name, const AsmOptions *options, InstructionSet *set) {
    for (char *at = name; at[0] && at[1]; at++)
        if (strchr("GLgl", at[0]) && strchr("TEte", at[1]) &&
            toupper((unsigned char)at[2]) != 'Z') {
            *at = toupper((unsigned char)*at) == 'G' ? 'L' : 'G';
            add_named(name, options, set);
            return;
        }
}

// One name, or a list of which any will do.
static void read_rule(Reader *reader, const YamlNode *names, bool required, Test *test) {
    AsmOptions options = asm_options_for(&test->task.settings);
    Rule rule = {.required = required};
    Buffer joined = {0};
    for (const YamlNode *item = first_item(names); item; item = next_item(names, item)) {
        if (!add_named(item->text, &options, &rule.instructions))
            error_on(reader, item, "'%s' is neither an instruction nor the word vector",
                     item->text);
        if (required)
            add_mirror(arena_string(reader->arena, item->text), &options, &rule.instructions);
        buffer_printf(&joined, "%s%s", joined.length ? "/" : "", item->text);
    }
    rule.name = arena_take(reader->arena, &joined);
    if (first_item(names))
        arena_push(reader->arena, &test->rules, rule);
    else
        error_on(reader, names, "a rule names an instruction, or the word vector");
}

void read_rules(Reader *reader, const YamlNode *list, bool required, Test *test) {
    for (const YamlNode *item = first_item(list); item; item = next_item(list, item))
        if (list->kind == YAML_MAP || item->kind == YAML_MAP)
            error_on(reader, item,
                     "write a list of instructions; an inner list, as in [[LVI, LVWS]], means any "
                     "of these");
        else if (test->rules.count == MOST_RULES)
            error_on(reader, list, "a test has at most %d rules", MOST_RULES);
        else
            read_rule(reader, item, required, test);
}
