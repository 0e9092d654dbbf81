// `lab check`: grades the reference, and programs that should lose marks, to show that the tests
// tell them apart.
#include "emu/grade/authoring/authoring.h"

#include "emu/grade/assignment/key.h"
#include "emu/grade/judge/judge.h"
#include "isa/support/names.h"
#include "isa/support/text.h"

#include <inttypes.h>
#include <stdio.h>

// An unrolled reference would offer the same slip a thousand times.
enum { MOST_OF_A_SLIP = 8, VARIANTS_TRIED = 100 };

typedef struct {
    const Assignment *assignment;
    Audit *audit;
    Arena *arena; // the audit's
    Diagnostics *diagnostics;
    Program reference;
} Auditor;

// How a program is changed before it is graded. Zeroed, it is not.
typedef struct {
    const Slip *slip;
    Place place;        // of the instruction that slips
    const char *length; // the define that is rounded down to whole strips
    const Rule *idle;   // whose instructions do nothing
} Mutation;

static bool is_at(const Image *image, size_t index, Place place) {
    Place own = image_place(image, index);
    return own.line == place.line && strcmp(own.file, place.file) == 0;
}

// In the arguments that are just that define.
static void shorten_call(Call *call, const char *length, uint64_t mvl) {
    for (Argument *each = call->arguments; each < call->arguments + call->argument_count; each++)
        if (strcmp(each->text, length) == 0 && each->bits >= mvl)
            each->bits -= each->bits % mvl;
}

// A loop that tests at its end still does a lone short strip, so that length stays.
static void shorten_define(Arena *arena, Task *task, const char *length) {
    int64_t mvl = task->settings.mvl;
    task->defines.items =
        arena_duplicate(arena, task->defines.items, task->defines.count * sizeof(Define));
    array_each (define, &task->defines) {
        int64_t value = 0;
        if (strcmp(define->name, length) == 0 &&
            !(text_to_integer(define->value, &value) && value < mvl))
            define->value =
                arena_printf(arena, "(%s) / %" PRId64 " * %" PRId64, define->value, mvl, mvl);
    }
}

static Mark judge_mutant(Arena *arena, const Program *program, const Test *test, Mutation mutation,
                         Buffer *message) {
    const Judging judging = {.reveal = true};
    Test seen = *test;
    if (mutation.length) {
        shorten_define(arena, &seen.task, mutation.length);
        shorten_call(&seen.call, mutation.length, (uint64_t)test->task.settings.mvl);
    }
    FREED_BY(image_free) Image image = {0};
    if (!judge_assembly(program, &seen, judging, &image, message))
        return NO_MARK;
    for (size_t i = 0; i < image.code.count; i++) {
        if (mutation.slip && is_at(&image, i, mutation.place))
            mutation.slip->apply(&image, i);
        if (mutation.idle && instruction_set_has(&mutation.idle->instructions, &image, i))
            image.code.items[i] = image_isa(&image)->nop;
    }
    return judge_image(&image, &seen, judging, message);
}

static void probe(Auditor *auditor, const Program *program, Mutation mutation, const char *name) {
    Probe result = {name, .verdict = VERDICT_PASSED};
    array_each (test, &auditor->assignment->tests) {
        FREED_BY(buffer_free) Buffer message = {0};
        Mark mark = judge_mutant(auditor->arena, program, test, mutation, &message);
        result.score += mark.score;
        if (mark.verdict != VERDICT_PASSED && !result.failed_test) {
            result.failed_test = test->task.name;
            result.verdict = mark.verdict;
            result.message = arena_take(auditor->arena, &message);
        }
    }
    arena_push(auditor->arena, &auditor->audit->probes, result);
}

// N, or else the first define that is some array's length.
static const char *length_define(const Test *test) {
    const char *found = NULL;
    array_each (define, &test->task.defines) {
        int64_t value = -1;
        text_to_integer(define->value, &value);
        array_each (array, &test->arrays)
            if (strcmp(define->name, "N") == 0 || (!found && array->length == value))
                found = define->name;
    }
    return found;
}

static void probe_mutants(Auditor *auditor) {
    const Test *test = auditor->assignment->tests.items;
    FREED_BY(image_free) Image image = {0};
    assemble_quietly(&auditor->reference, test, &image);
    if (is_strip_mined(&image) && length_define(test))
        probe(auditor, &auditor->reference, (Mutation){.length = length_define(test)},
              "a dropped remainder");
    for (const Slip *slip = slips; slip->name; slip++) {
        Place last = {""};
        for (size_t i = 0, made = 0; i < image.code.count && made < MOST_OF_A_SLIP; i++) {
            Instruction original = image.code.items[i];
            bool applies = !is_at(&image, i, last) && slip->apply(&image, i);
            image.code.items[i] = original;
            if (!applies)
                continue;
            last = image_place(&image, i);
            made++;
            probe(auditor, &auditor->reference, (Mutation){slip, last},
                  arena_printf(auditor->arena, "%s at line %u", slip->name, last.line));
        }
    }
}

static void probe_idle(Auditor *auditor, const Test *test, const Rule *rule, NameTable *tried) {
    const Isa *isa = settings_isa(&test->task.settings);
    bool is_vector = true;
    for (size_t opcode = 0; opcode < MOST_OPCODES; opcode++)
        is_vector &= !rule->instructions.sources[opcode] ||
                     isa->describe(&(Instruction){.opcode = (uint16_t)opcode}).is_vector;
    if (!rule->required || !is_vector || names_find(tried, rule->name))
        return;
    names_set(tried, rule->name, tried);
    probe(auditor, &auditor->reference, (Mutation){.idle = rule},
          arena_printf(auditor->arena, "%s on no elements", rule->name));
}

// Full marks show that no test's data gives a required instruction work.
static void probe_rules(Auditor *auditor) {
    FREED_BY(names_free) NameTable tried = {0};
    array_each (test, &auditor->assignment->tests) {
        array_each (rule, &test->rules)
            probe_idle(auditor, test, rule, &tried);
        probe_idle(auditor, test, &test->waived, &tried);
    }
}

static void probe_wrong_folder(Auditor *auditor) {
    const Host *host = &auditor->assignment->host;
    const char *folder = path_beside(auditor->arena, auditor->assignment->path, "wrong");
    Names names = {0};
    list_folder(host, folder, auditor->arena, &names);
    array_each (name, &names) {
        const char *path = arena_printf(auditor->arena, "%s/%s", folder, *name);
        if (host_is_special(host, path))
            continue;
        FREED_BY(buffer_free) Buffer text = {0};
        const char *problem = host_read_text(host, path, &text);
        if (problem)
            diagnose_error(auditor->diagnostics, (Place){.file = path}, "%s", problem);
        else
            probe(auditor, &(Program){path, buffer_text(&text)}, (Mutation){0},
                  arena_printf(auditor->arena, "wrong/%s", *name));
    }
}

static void try_variants(const Assignment *assignment, const Question *question, Audit *audit,
                         Diagnostics *diagnostics) {
    double first = 0;
    bool differs = false;
    for (int student = 0; student < VARIANTS_TRIED; student++) {
        char id[16];
        snprintf(id, sizeof id, "%d", student);
        Variant variant = question_variant(assignment, question, id);
        double key = 0;
        if (!question_key(assignment, question, &variant, &key, diagnostics))
            return;
        audit->variants++;
        differs |= student && key != first;
        first = student ? first : key;
    }
    if (!differs)
        diagnose_warning(diagnostics, question->task.place,
                         "every student's answer to '%s' is %g; vary something that it depends on",
                         question->task.name, first);
}

static void report_probe(const Assignment *assignment, const Audit *audit, const Probe *result,
                         Diagnostics *diagnostics) {
    Place place = {.file = assignment->path};
    if (result->should_pass && result->failed_test) {
        diagnose_error(diagnostics, place, "the reference fails '%s'", result->failed_test);
        diagnose_detail(diagnostics, result->message);
    } else if (!result->should_pass && result->score >= audit->full_score) {
        diagnose_error(diagnostics, place, "%s earns full marks", result->name);
        diagnose_hint(diagnostics,
                      "add a test that it fails, such as a length above MVL that is no "
                      "multiple of it");
    }
}

const char *idle_program(Arena *arena, const Test *test) {
    const char *function = test->call.function;
    return arena_printf(arena, "%s%s%s\n", function ? function : "", function ? ": " : "",
                        settings_isa(&test->task.settings)->halt);
}

static void probe_tests(Auditor *auditor) {
    const Assignment *assignment = auditor->assignment;
    if (auditor->reference.path) {
        probe(auditor, &auditor->reference, (Mutation){0}, "the reference");
        array_last(&auditor->audit->probes)->should_pass = true;
        probe_mutants(auditor);
        probe_rules(auditor);
    } else {
        diagnose_warning(auditor->diagnostics, (Place){.file = assignment->path},
                         "without a reference, nothing shows that full marks can be earned");
    }
    const Test *test = assignment->tests.items;
    probe(auditor, &(Program){"halt.s", idle_program(auditor->arena, test)}, (Mutation){0},
          arena_printf(auditor->arena, "a bare %s", settings_isa(&test->task.settings)->halt));
    if (assignment->starter.path)
        probe(auditor, &(Program){assignment->starter.path, assignment->starter.text},
              (Mutation){0}, "the starter");
    probe_wrong_folder(auditor);
}

bool audit_assignment(const Assignment *assignment, Audit *audit, Diagnostics *diagnostics) {
    size_t errors = diagnostics->errors;
    *audit = (Audit){0};
    array_each (test, &assignment->tests)
        audit->full_score += test->task.points;
    if (assignment->tests.items)
        probe_tests(
            &(Auditor){assignment, audit, &audit->arena, diagnostics, reference_of(assignment)});
    array_each (result, &audit->probes)
        report_probe(assignment, audit, result, diagnostics);
    find_loopholes(assignment, audit, diagnostics);
    array_each (question, &assignment->questions)
        try_variants(assignment, question, audit, diagnostics);
    return diagnostics->errors == errors;
}
