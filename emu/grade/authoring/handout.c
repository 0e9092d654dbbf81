// What students are given: the task, a starter file, and the visible tests to grade it against.
#include "emu/grade/authoring/authoring.h"

#include <inttypes.h>
#include <strings.h>

static const char checking_heading[] = "## Checking your work";

static const char *starter_name(const Assignment *assignment) {
    return assignment->file ? assignment->file : "starter.s";
}

// Sizes come from the first visible test, so that the file also runs alone.
static void invent_starter(const Test *test, Buffer *out) {
    const char *starter = settings_isa(&test->task.settings)->starter;
    if (test->call.function) {
        buffer_printf(out, "        .globl  %s\n%s:\n        # Your code goes here.\n        %s\n",
                      test->call.function, test->call.function,
                      settings_isa(&test->task.settings)->halt);
        return;
    }
    if (starter) {
        buffer_add(out, starter);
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
    if (test->call.function)
        buffer_printf(out, "%sVLEN = %" PRId64, out->length > start ? ", " : "",
                      test->task.settings.mvl * 64);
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
                  "%s\n\nWrite your answer in `%s`, then run:\n\n"
                  "    chime grade assignment.yaml %s\n\n"
                  "To look into one test, give `--test NAME` to `chime run`, `debug` or `explain`. "
                  "Your\nmark comes from the same tests on other data.\n\n"
                  "| Test | Points | Conditions |\n|---|---|---|\n",
                  checking_heading, starter_name(assignment), starter_name(assignment));
    double other_points = 0;
    array_each (test, &assignment->tests)
        if (test->task.hidden)
            other_points += test->task.points;
        else
            describe_test(test_as_handed_out(test), out);
    if (other_points > 0)
        buffer_printf(out, "\nHidden tests with other data add %g to the points.\n", other_points);
    if (assignment->questions.count)
        buffer_add(
            out, "\nYou also get a sheet of questions of your own, to hand in as `answers.txt`.\n");
}

static bool hides_reference(const Assignment *assignment, Diagnostics *diagnostics) {
    const TextFile *reference = &assignment->reference;
    array_each (file, &assignment->given.files) {
        const char *text = *file->name ? file->text : assignment->starter.text;
        if (reference->path &&
            (strcmp(file->path, reference->path) == 0 || strcmp(text, reference->text) == 0))
            return diagnose_error(diagnostics, (Place){.file = assignment->path},
                                  "the starter %s the reference solution",
                                  *file->name ? "includes" : "is");
    }
    return true;
}

static bool names_differ(const Assignment *assignment, const Package *package,
                         Diagnostics *diagnostics) {
    array_each (member, &package->members)
        for (const ZipMember *other = package->members.items; other < member; other++)
            if (strcasecmp(other->name, member->name) == 0)
                return diagnose_error(diagnostics, (Place){.file = assignment->path},
                                      "two of the handout's files would be named %s", member->name);
    return true;
}

bool package_handout(const Assignment *assignment, Package *package, Diagnostics *diagnostics) {
    const Test *visible = NULL;
    array_each (test, &assignment->tests)
        visible = visible || test->task.hidden ? visible : test;
    if (!visible)
        return diagnose_error(diagnostics, (Place){.file = assignment->path},
                              "a handout needs a test that is not hidden");
    const char *name = starter_name(assignment);
    write_readme(assignment, package_add(package, "README.md", false));
    if (!assignment->starter.path)
        invent_starter(visible, package_add_text(package, assignment, name));
    return hides_reference(assignment, diagnostics) &&
           package_starter(assignment, name, package, diagnostics) &&
           package_frozen(assignment, false, package, diagnostics) &&
           names_differ(assignment, package, diagnostics);
}

static void list_starter(Assignment *handout, const char *folder, Arena *arena, Names *paths) {
    const char *path = arena_printf(arena, "%s/%s", folder, starter_name(handout));
    FREED_BY(buffer_free) Buffer text = {0};
    if (host_read_regular_text(&handout->host, path, &text))
        return;
    arena_push(arena, paths, path);
    Sources sources = gather_sources(handout, &(TextFile){path, buffer_text(&text)});
    array_each (file, &sources.files) {
        const char *inside = arena_printf(arena, "%s/%s", folder, file->name);
        if (strcmp(inside, file->path) == 0)
            arena_push(arena, paths, inside);
    }
}

static void list_graphs(const Assignment *handout, const char *folder, Arena *arena, Names *paths) {
    const char *lead = arena_printf(arena, EDGE_LIST_PREFIX "%s/graph", folder);
    array_each (test, &handout->tests)
        if (starts_with(test->task.settings.net_topology, lead))
            arena_push(
                arena, paths,
                arena_string(arena, test->task.settings.net_topology + strlen(EDGE_LIST_PREFIX)));
}

Names list_handout(const Host *host, const char *folder, Arena *arena) {
    // It is an earlier output, and so neither an input nor in the inputs' encoding.
    const Host plain = {.files = host->files};
    FREED_BY(buffer_free) Buffer readme = {0};
    FREED_BY(assignment_free) Assignment old = {0};
    FREED_BY(diagnostics_free) Diagnostics ignored = {0};
    Names paths = {0};
    if (!host_read_regular_text(&plain, arena_printf(arena, "%s/README.md", folder), &readme) &&
        strstr(buffer_text(&readme), checking_heading) &&
        assignment_read(arena_printf(arena, "%s/assignment.yaml", folder), &plain, &old,
                        &ignored) &&
        !old.reference.path && !old.starter.path) {
        list_starter(&old, folder, arena, &paths);
        list_graphs(&old, folder, arena, &paths);
    }
    return paths;
}
