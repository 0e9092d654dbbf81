// A program runs twice. The first run is unobserved, so that an endless loop is cheap, and finds
// the first wrong element. The second follows the stores and that element.
//
// The mark comes from data that no student has. A message that quoted it would give it away, one
// submission at a time, so a failure is explained with the handout's data instead.
#include "emu/grade/judge/judge.h"

#include "emu/grade/judge/advice.h"

#include <math.h>

enum { LONG_RUN = 10 }; // times the program's length

// Which messages may quote the run.
typedef enum { QUOTE_NOTHING, QUOTE_ALL_BUT_DATA, QUOTE_ALL } Openness;

typedef struct {
    const Image *image;
    const Test *test;
    const volatile sig_atomic_t *interrupt;
    Openness openness;
} Hearing;

static bool tells_of_data(Verdict verdict) {
    return verdict == VERDICT_FAULT || verdict == VERDICT_DEADLOCK || verdict == VERDICT_OVERRUN ||
           verdict == VERDICT_WRONG;
}

static bool is_secret(const Hearing *hearing, Verdict verdict) {
    return hearing->openness < (tells_of_data(verdict) ? QUOTE_ALL : QUOTE_ALL_BUT_DATA);
}

static bool breaks_rule(const Watch *watch, const Rule *rule, bool secret, Report *out) {
    uint32_t ran = watch_find(watch, &rule->instructions, false);
    if (rule->required ? watch_find(watch, &rule->instructions, true) != NO_INSTRUCTION
                       : ran == NO_INSTRUCTION)
        return false;
    if (ran == NO_INSTRUCTION)
        tell(out, MESSAGE_REQUIRED_ABSENT, rule->name);
    else
        tell(out, rule->required ? MESSAGE_REQUIRED_IDLE : MESSAGE_FORBIDDEN_RAN,
             cite_instruction(watch->image, ran, secret, out), rule->name);
    return true;
}

static bool breaks_a_rule(const Watch *watch, bool secret, Report *out) {
    if (breaks_convention(watch, secret, out))
        return true;
    array_each (rule, &watch->test->rules)
        if (breaks_rule(watch, rule, secret, out))
            return true;
    return false;
}

// Rounded down, so that a slow run never gets full marks.
static double partial_credit(const Test *test, int64_t cycles) {
    if (cycles >= test->zero.cycles)
        return 0;
    double share =
        (double)(test->zero.cycles - cycles) / (double)(test->zero.cycles - test->full.cycles);
    return floor(100 * test->task.points * share + 1e-9) / 100;
}

static Mark judge_halted(const Hearing *hearing, RunOptions limits, const Mismatch *mismatch,
                         Report *out) {
    const Test *test = hearing->test;
    Watch watch;
    const RunResult *result = watch_run(&watch, test, hearing->image, limits, mismatch->first);
    Mark mark = {VERDICT_PASSED, test->task.points, result->timing.cycles};
    if (watch.overrun.array) {
        mark.verdict = VERDICT_OVERRUN;
        advise_on_overrun(&watch, is_secret(hearing, mark.verdict), out);
    } else if (mismatch->first.array) {
        mark.verdict = VERDICT_WRONG;
        (mismatch->first.array == test->call.result_in ? advise_on_result : advise_on_mismatch)(
            &watch, mismatch, is_secret(hearing, mark.verdict), out);
    } else if (breaks_a_rule(&watch, is_secret(hearing, VERDICT_RULE), out)) {
        mark.verdict = VERDICT_RULE;
    } else if (test->full.cycles && mark.cycles > test->full.cycles) {
        mark.verdict = VERDICT_SLOW;
        advise_on_speed(test, result, is_secret(hearing, mark.verdict), out);
    }
    if (mark.verdict != VERDICT_PASSED)
        mark.score = mark.verdict == VERDICT_SLOW ? partial_credit(test, mark.cycles) : 0;
    watch_free(&watch);
    return mark;
}

static Mark judge_stopped(const Hearing *hearing, const RunResult *result, Report *out) {
    Verdict verdict = result->status == STATUS_FAULT      ? VERDICT_FAULT
                      : result->status == STATUS_DEADLOCK ? VERDICT_DEADLOCK
                                                          : VERDICT_LIMIT;
    advise_on_errors(&result->diagnostics, is_secret(hearing, verdict), MESSAGE_STOPPED_HERE, out);
    if (result->status == STATUS_LIMIT &&
        result->instructions > LONG_RUN * hearing->image->code.count)
        tell_cause(out, MESSAGE_ENDLESS_LOOP);
    return (Mark){verdict, 0, NO_CYCLES};
}

static Mark hear(const Hearing *hearing, Report *out) {
    RunOptions limits = hearing->test->limits;
    limits.interrupt = hearing->interrupt;
    Machine *machine = machine_for_test(hearing->test, hearing->image, &limits);
    const RunResult *result = run_for_test(hearing->test, machine);
    if (result->status != STATUS_HALTED) {
        Mark mark = judge_stopped(hearing, result, out);
        machine_destroy(machine);
        return mark;
    }
    Mismatch mismatch = find_mismatch(hearing->test, machine);
    machine_destroy(machine);
    Mark mark = judge_halted(hearing, limits, &mismatch, out);
    free(mismatch.values);
    return mark;
}

static void pass_on(Report *report, Buffer *message) {
    buffer_add(message, buffer_text(&report->text));
    report_free(report);
}

Mark judge_image(const Image *image, const Test *test, Judging judging, Buffer *message) {
    Openness openness = judging.reveal      ? QUOTE_ALL
                        : test->task.hidden ? QUOTE_NOTHING
                        : test->practice    ? QUOTE_ALL_BUT_DATA
                                            : QUOTE_ALL;
    Report graded = {.language = judging.language};
    Mark mark = hear(&(Hearing){image, test, judging.interrupt, openness}, &graded);
    if (openness == QUOTE_ALL_BUT_DATA && tells_of_data(mark.verdict)) {
        Report practised = {.language = judging.language};
        Hearing again = {image, test->practice, judging.interrupt, QUOTE_ALL};
        if (hear(&again, &practised).verdict < VERDICT_RULE) {
            buffer_truncate(&graded.text, 0);
        } else {
            buffer_truncate(&practised.text, 0);
            tell(&practised, MESSAGE_ONLY_ON_HANDOUT);
        }
        pass_on(&practised, message);
    }
    pass_on(&graded, message);
    return mark;
}

bool judge_assembly(const Program *program, const Test *test, Judging judging, Image *image,
                    Buffer *message) {
    FREED_BY(diagnostics_free) Diagnostics diagnostics = {0};
    if (assemble_for_test(program, test, image, &diagnostics))
        return true;
    Report out = {.language = judging.language};
    advise_on_errors(&diagnostics, test->task.hidden && !judging.reveal,
                     MESSAGE_DOES_NOT_ASSEMBLE_HERE, &out);
    pass_on(&out, message);
    return false;
}

Mark judge_program(const Program *program, const Test *test, Judging judging, Buffer *message) {
    FREED_BY(image_free) Image image = {0};
    return judge_assembly(program, test, judging, &image, message)
               ? judge_image(&image, test, judging, message)
               : NO_MARK;
}
