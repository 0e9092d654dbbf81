#include "emu/grade/authoring/authoring.h"

#include "emu/grade/assignment/key.h"
#include "emu/grade/authoring/mutants.h"
#include "emu/grade/class/roster.h"
#include "emu/grade/judge/judge.h"
#include "isa/support/names.h"
#include "isa/support/text.h"

#include <inttypes.h>
#include <stdio.h>

// An unrolled reference would offer the same slip a thousand times.
enum { MOST_OF_A_SLIP = 8, VARIANTS_TRIED = 100 };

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

static void make_idle(const Rule *rule, Image *image) {
    for (size_t i = 0; i < image->code.count; i++)
        if (instruction_set_has(&rule->instructions, image, i))
            image->code.items[i] = image_isa(image)->nop;
}

// In the arguments that are just that define.
static void shorten_call(Call *call, const char *length, uint64_t mvl) {
    for (Argument *each = call->arguments; each < call->arguments + call->argument_count; each++)
        if (length && strcmp(each->text, length) == 0 && each->bits >= mvl)
            each->bits -= each->bits % mvl;
}

static Mark judge_mutant(const Program *program, const Test *test, Mutation mutation,
                         Buffer *message) {
    Test seen = *test;
    Define defines[LIMIT_DEFINES];
    Buffer rounded_down = {0};
    for (size_t i = 0; i < test->task.defines.count; i++) {
        defines[i] = test->task.defines.items[i];
        if (!mutation.length || strcmp(defines[i].name, mutation.length) != 0)
            continue;
        int64_t mvl = test->task.settings.mvl;
        int64_t value = 0;
        // A loop that tests at its end still does a lone short strip.
        if (text_to_integer(defines[i].value, &value) && value < mvl)
            continue;
        buffer_printf(&rounded_down, "(%s) / %" PRId64 " * %" PRId64, defines[i].value, mvl, mvl);
        defines[i].value = rounded_down.data;
    }
    seen.task.defines.items = defines;
    Image image;
    Diagnostics ignored = {0};
    Mark mark;
    if (assemble_for_test(program, &seen, &image, &ignored)) {
        for (size_t i = 0; mutation.slip && i < image.code.count; i++)
            if (is_at(&image, i, mutation.place))
                mutation.slip->apply(&image, i);
        if (mutation.idle)
            make_idle(mutation.idle, &image);
        seen = *test;
        shorten_call(&seen.call, mutation.length, (uint64_t)test->task.settings.mvl);
        mark = judge_image(&image, &seen, (Judging){.reveal = true}, message);
    } else {
        mark = judge_program(program, &seen, (Judging){.reveal = true}, message);
    }
    image_free(&image);
    diagnostics_free(&ignored);
    buffer_free(&rounded_down);
    return mark;
}

static void probe(const Assignment *assignment, const Program *program, Mutation mutation,
                  const char *name, Audit *audit) {
    Probe result = {name};
    array_each (test, &assignment->tests) {
        Buffer message = {0};
        Mark mark = judge_mutant(program, test, mutation, &message);
        result.score += mark.score;
        if (mark.verdict != VERDICT_PASSED && !result.failed_test) {
            result.failed_test = test->task.name;
            result.failure = mark;
            result.failure.message = arena_string(&audit->arena, buffer_text(&message));
        }
        buffer_free(&message);
    }
    array_push(&audit->probes, result);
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

static void probe_mutants(const Assignment *assignment, const Program *reference, Audit *audit) {
    const Test *test = &assignment->tests.items[0];
    Image image;
    Diagnostics ignored = {0};
    assemble_for_test(reference, test, &image, &ignored);
    if (is_strip_mined(&image) && length_define(test))
        probe(assignment, reference, (Mutation){.length = length_define(test)},
              "a dropped remainder", audit);
    for (const Slip *slip = slips; slip < slips + slip_count; slip++) {
        Place last = {""};
        for (size_t i = 0, made = 0; i < image.code.count && made < MOST_OF_A_SLIP; i++) {
            Instruction original = image.code.items[i];
            bool applies = !is_at(&image, i, last) && slip->apply(&image, i);
            image.code.items[i] = original;
            if (!applies)
                continue;
            last = image_place(&image, i);
            made++;
            probe(assignment, reference, (Mutation){slip, last},
                  arena_printf(&audit->arena, "%s at line %u", slip->name, last.line), audit);
        }
    }
    image_free(&image);
    diagnostics_free(&ignored);
}

static void probe_idle(const Assignment *assignment, const Program *reference, const Test *test,
                       const Rule *rule, NameTable *tried, Audit *audit) {
    const Isa *isa = settings_isa(&test->task.settings);
    bool is_vector = true;
    for (size_t opcode = 0; opcode < MOST_OPCODES; opcode++)
        is_vector &= !rule->instructions.sources[opcode] ||
                     isa->describe(&(Instruction){.opcode = (uint16_t)opcode}).is_vector;
    if (!rule->required || !is_vector || names_find(tried, rule->name))
        return;
    names_set(tried, rule->name, tried);
    probe(assignment, reference, (Mutation){.idle = rule},
          arena_printf(&audit->arena, "%s on no elements", rule->name), audit);
}

// Full marks show that no test's data gives a required instruction work.
static void probe_rules(const Assignment *assignment, const Program *reference, Audit *audit) {
    NameTable tried = {0};
    array_each (test, &assignment->tests) {
        array_each (rule, &test->rules)
            probe_idle(assignment, reference, test, rule, &tried, audit);
        probe_idle(assignment, reference, test, &test->waived, &tried, audit);
    }
    names_free(&tried);
}

static void probe_wrong_folder(const Assignment *assignment, Audit *audit,
                               Diagnostics *diagnostics) {
    Buffer folder = {0};
    Names names = {0};
    file_beside(&folder, assignment->path, "wrong");
    list_folder(&assignment->host, folder.data, &audit->arena, &names);
    array_each (name, &names) {
        const char *path = arena_printf(&audit->arena, "%s/%s", folder.data, *name);
        if (host_is_special(&assignment->host, path))
            continue;
        Buffer text = {0};
        const char *problem = host_read_text(&assignment->host, path, &text);
        if (problem)
            diagnose_error(diagnostics, (Place){.file = path}, "%s", problem);
        else
            probe(assignment, &(Program){path, buffer_text(&text)}, (Mutation){0},
                  arena_printf(&audit->arena, "wrong/%s", *name), audit);
        buffer_free(&text);
    }
    array_free(&names);
    buffer_free(&folder);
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
        diagnose_detail(diagnostics, result->failure.message);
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

static void probe_idle_program(const Assignment *assignment, Audit *audit) {
    const Test *test = assignment->tests.items;
    probe(assignment, &(Program){"halt.s", idle_program(&audit->arena, test)}, (Mutation){0},
          arena_printf(&audit->arena, "a bare %s", settings_isa(&test->task.settings)->halt),
          audit);
}

bool audit_assignment(const Assignment *assignment, Audit *audit, Diagnostics *diagnostics) {
    size_t errors = diagnostics->errors;
    *audit = (Audit){0};
    array_each (test, &assignment->tests)
        audit->full_score += test->task.points;
    bool has_tests = assignment->tests.items != NULL;
    if (has_tests && assignment->reference.path) {
        Program reference = {assignment->reference.path, assignment->reference.text,
                             .is_reference = true};
        probe(assignment, &reference, (Mutation){0}, "the reference", audit);
        array_last(&audit->probes)->should_pass = true;
        probe_mutants(assignment, &reference, audit);
        probe_rules(assignment, &reference, audit);
    } else if (has_tests) {
        diagnose_warning(diagnostics, (Place){.file = assignment->path},
                         "without a reference, nothing shows that full marks can be earned");
    }
    if (has_tests)
        probe_idle_program(assignment, audit);
    if (has_tests && assignment->starter.path)
        probe(assignment, &(Program){assignment->starter.path, assignment->starter.text},
              (Mutation){0}, "the starter", audit);
    if (has_tests)
        probe_wrong_folder(assignment, audit, diagnostics);
    array_each (result, &audit->probes)
        report_probe(assignment, audit, result, diagnostics);
    find_loopholes(assignment, audit, diagnostics);
    array_each (question, &assignment->questions)
        try_variants(assignment, question, audit, diagnostics);
    return diagnostics->errors == errors;
}

void audit_free(Audit *audit) {
    array_free(&audit->probes);
    array_free(&audit->pasteable);
    arena_free(&audit->arena);
}
