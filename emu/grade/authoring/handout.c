// What students are given: the task, a starter file, and the visible tests to grade it against.
#include "emu/grade/authoring/authoring.h"

#include <inttypes.h>
#include <strings.h>

static const char *starter_name(const Assignment *assignment) {
    return assignment->file ? assignment->file : "starter.s";
}

// Sizes come from the first visible test, so that the file also runs alone.
static void invent_starter(const Test *test, Buffer *out) {
    if (test->task.settings.asm_dialect == DIALECT_NYU) {
        buffer_add(out, "# Your code goes here.\nHALT\n");
        return;
    }
    buffer_add(out, "; The grader replaces these constants and arrays with its own.\n");
    array_each (define, &test->task.defines)
        buffer_printf(out, "        .equ    %s, %s\n", define->name, define->value);
    buffer_add(out, "        .data\n");
    array_each (array, &test->arrays) {
        int indent = 6 - (int)strnlen(array->name, 6);
        buffer_printf(out, "%s:%*s .space  %-7zu ; %u × %s%s\n", array->name, indent, "",
                      (array_bytes(array) + 7) / 8 * 8, array->length, array_type_name(array),
                      array->role == ROLE_OUTPUT ? ", the result" : "");
    }
    buffer_add(out, "\n        .text\n        ; Your code goes here.\n        HALT\n");
}

static void add_cell(Buffer *out, const char *text) {
    for (; *text; text++)
        buffer_printf(out, "%s%c", strchr("|<\\", *text) ? "\\" : "", *text == '\n' ? ' ' : *text);
}

static void describe_test(const Test *test, Buffer *out) {
    buffer_add(out, "| ");
    add_cell(out, test->task.name);
    buffer_printf(out, " | %g | ", test->task.points);
    size_t start = out->length;
    array_each (define, &test->task.defines) {
        buffer_printf(out, "%s%s = ", out->length > start ? ", " : "", define->name);
        add_cell(out, define->value);
    }
    array_each (rule, &test->rules)
        buffer_printf(out, "%s%s %s", out->length > start ? ", " : "",
                      rule->required ? "uses" : "no", rule->name);
    if (test->full.cycles)
        buffer_printf(out, "%sat most %" PRId64 " cycles", out->length > start ? ", " : "",
                      test->full.cycles);
    if (test->zero.cycles)
        buffer_printf(out, " (some credit below %" PRId64 ")", test->zero.cycles);
    buffer_add(out, " |\n");
}

static void write_readme(const Assignment *assignment, Buffer *out) {
    if (assignment->handout.text)
        buffer_printf(out, "%s\n", assignment->handout.text);
    else
        buffer_printf(out, "# %s\n\n", assignment->name);
    buffer_printf(out,
                  "## Checking your work\n\nWrite your answer in `%s`, then run:\n\n"
                  "    chime grade assignment.yaml %s\n\n"
                  "| Test | Points | Conditions |\n|---|---|---|\n",
                  starter_name(assignment), starter_name(assignment));
    double other_points = 0;
    array_each (test, &assignment->tests)
        if (test->task.hidden)
            other_points += test->task.points;
        else
            describe_test(test, out);
    if (other_points > 0)
        buffer_printf(out, "\nHidden tests with other data add %g to the points.\n", other_points);
    if (assignment->questions.count)
        buffer_add(
            out, "\nYou also get a sheet of questions of your own, to hand in as `answers.txt`.\n");
}

bool package_handout(const Assignment *assignment, Package *package, Diagnostics *diagnostics) {
    const Test *visible = NULL;
    array_each (test, &assignment->tests)
        visible = visible || test->task.hidden ? visible : test;
    Place place = {.file = assignment->path};
    if (!visible)
        return diagnose_error(diagnostics, place, "a handout needs a test that is not hidden");
    const char *starter = assignment->starter.text;
    if (starter && assignment->reference.text && strcmp(starter, assignment->reference.text) == 0)
        return diagnose_error(diagnostics, place, "the starter is the reference solution");
    const char *name = starter_name(assignment);
    if (strcasecmp(name, "README.md") == 0 || strcasecmp(name, "assignment.yaml") == 0)
        return diagnose_error(diagnostics, place, "the answer's file cannot be named %s", name);
    write_readme(assignment, package_add(package, "README.md", false));
    if (starter)
        buffer_add(package_add(package, name, false), starter);
    else
        invent_starter(visible, package_add(package, name, false));
    return package_frozen(assignment, false, package, diagnostics);
}
