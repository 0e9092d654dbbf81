// One entry of `questions`.
#include "emu/grade/assignment/reader.h"

#include "emu/grade/assignment/key.h"

#include <strings.h>

const char *const ask_names[ASK_COUNT] = {"cycles", "convoys", "chimes", "t_start", "n_half"};

static void read_ask(Reader *reader, const YamlNode *node, Question *question) {
    if (!node)
        return;
    while (question->ask < ASK_COUNT && strcasecmp(ask_names[question->ask], node->text) != 0)
        question->ask++;
    if (question->ask == ASK_COUNT)
        error_on(reader, node, "ask takes cycles, convoys, chimes, t_start or n_half");
}

static void read_varied(Reader *reader, const YamlNode *node, Question *question) {
    FREED_BY(buffer_free) Buffer values = {0};
    FREED_BY(buffer_free) Buffer problem = {0};
    for (const YamlNode *item = first_item(node); item; item = next_item(node, item))
        buffer_printf(&values, "%s%s", values.length ? "," : "", item->text);
    Sweep sweep = {0};
    if (question->varied.count > setting_count)
        buffer_add(&problem, "too many things vary");
    if (!problem.length && sweep_add_axis(&sweep, node->key, buffer_text(&values), &problem)) {
        arena_push(reader->arena, &question->varied, sweep);
    } else {
        error_on(reader, node, "%s", buffer_text(&problem));
        sweep_free(&sweep);
    }
}

static bool includes_a_file(Arena *arena, const char *text) {
    for (TextLine line = {0}; text_next_line(text, &line);)
        if (included_name(arena, line))
            return true;
    return false;
}

void read_question(Reader *reader, const YamlNode *node) {
    Assignment *assignment = reader->assignment;
    size_t errors = reader->diagnostics->errors;
    if (!check_keys(reader, node, "a question",
                    "name listing ask vary points hidden define machine set"))
        return;
    arena_push(reader->arena, &assignment->questions, (Question){0});
    Question *question = array_last(&assignment->questions);
    const char *name = arena_printf(reader->arena, "question %zu", assignment->questions.count);
    read_task(reader, node, name, &question->task);
    check_name_is_free(reader, node, &question->task);
    read_ask(reader, yaml_child(node, "ask"), question);
    each_child (varied, field_of_kind(reader, yaml_child(node, "vary"), YAML_MAP))
        read_varied(reader, varied, question);
    const YamlNode *listing = yaml_child(node, "listing");
    if (!listing)
        error_on(reader, node, "a question needs a listing: the file that it is about");
    else if (field_file(reader, listing, &question->listing) &&
             includes_a_file(reader->arena, question->listing.text))
        error_on(reader, listing,
                 "a listing is printed for the student, so it cannot use .include");
    if (errors || reader->diagnostics->errors)
        return;
    Variant variant = question_variant(assignment, question, "");
    question_try(assignment, question, &variant, reader->diagnostics);
}
