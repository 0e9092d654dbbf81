// What `lab check` warns of in single tests, where its wrong programs look at the total.
#include "emu/grade/authoring/authoring.h"

#include "emu/grade/judge/judge.h"
#include "isa/support/names.h"

static bool has_results(const Test *test) {
    array_each (array, &test->arrays)
        if (array->role == ROLE_OUTPUT && array->length)
            return true;
    return false;
}

static bool handout_has_results(const Test *test) {
    const Test *open = test_as_handed_out(test);
    if (test->task.hidden || open->arrays.count != test->arrays.count)
        return false;
    for (size_t i = 0; i < test->arrays.count; i++) {
        const DataArray *graded = &test->arrays.items[i];
        const DataArray *known = &open->arrays.items[i];
        if (graded->role != ROLE_OUTPUT)
            continue;
        if (known->role != ROLE_OUTPUT || array_bytes(known) != array_bytes(graded))
            return false;
        for (size_t at = 0; at < (size_t)graded->length * test->task.nodes; at++)
            if (graded->compared[at / graded->length] &&
                !elements_agree(graded, array_element(graded, known->expected, at),
                                array_element(graded, graded->expected, at)))
                return false;
    }
    return true;
}

static void warn_of_fixed_inputs(const Test *test, NameTable *warned, Diagnostics *diagnostics) {
    array_each (array, &test->arrays) {
        if (test->task.hidden || array->fill != FILL_VALUES || names_find(warned, array->name))
            continue;
        names_set(warned, array->name, array);
        diagnose_warning(diagnostics, test->task.place,
                         "%s has fixed values, which can be pasted from the handout", array->name);
        diagnose_hint(diagnostics, "use `random`, or give it other values in a hidden test");
    }
}

static bool halt_is_right(Arena *arena, const Test *test) {
    FREED_BY(buffer_free) Buffer message = {0};
    const Program idle = {"halt.s", idle_program(arena, test)};
    return judge_program(&idle, test, (Judging){0}, &message).verdict >= VERDICT_RULE;
}

static void check_rounding(const Assignment *assignment, const Test *test,
                           Diagnostics *diagnostics) {
    FREED_BY(image_free) Image image = {0};
    const Program reference = reference_of(assignment);
    if (reference.path && assemble_quietly(&reference, test, &image) &&
        !allows_for_rounding(test, &image)) {
        diagnose_warning(diagnostics, test->task.place,
                         "the tolerance of '%s' is less than a rounding error, so a sum in "
                         "another order would fail",
                         test->task.name);
        diagnose_hint(diagnostics, "leave it out, and it follows the type and size of the data");
    }
}

void find_loopholes(const Assignment *assignment, Audit *audit, Diagnostics *diagnostics) {
    FREED_BY(names_free) NameTable warned = {0};
    array_each (test, &assignment->tests) {
        if (!has_results(test))
            continue;
        if (halt_is_right(&audit->arena, test))
            diagnose_warning(diagnostics, test->task.place,
                             "a bare %s gives the right values for '%s'",
                             settings_isa(&test->task.settings)->halt, test->task.name);
        if (handout_has_results(test)) {
            arena_push(&audit->arena, &audit->pasteable, test->task.name);
            diagnose_warning(diagnostics, test->task.place,
                             "the answers to '%s' are fixed, and can be pasted from the handout",
                             test->task.name);
            diagnose_hint(diagnostics, "use `random` data and a reference in place of `values`, "
                                       "`from` and `expect`, or hide the test");
        } else {
            warn_of_fixed_inputs(test, &warned, diagnostics);
        }
        check_rounding(assignment, test, diagnostics);
    }
}
