// A program runs twice. The first run is unobserved, so that an endless loop is cheap, and finds
// the first wrong element. The second follows the stores and that element.
#include "emu/grade/judge/judge.h"

#include "emu/grade/judge/advice.h"
#include "emu/report/report.h"

#include <inttypes.h>
#include <math.h>

enum { LONG_RUN = 10 }; // times the program's length

static bool breaks_rule(const Watch *watch, const Rule *rule, Buffer *message) {
    const Image *image = watch->image;
    uint32_t at = 0;
    while (at < image->code.count &&
           !(watch->executed[at] && !image->code.items[at].untimed &&
             instruction_set_has(&rule->instructions, &image->code.items[at])))
        at++;
    if (rule->required == (at < image->code.count))
        return false;
    if (rule->required) {
        buffer_printf(
            message, "The values are right, but no %s instruction ran, and this test requires one.",
            rule->name);
    } else {
        buffer_add(message, "The values are right, but ");
        cite_instruction(image, at, message);
        buffer_printf(message, " ran, and this test forbids %s instructions.", rule->name);
    }
    return true;
}

static bool breaks_a_rule(const Watch *watch, Buffer *message) {
    array_each (rule, &watch->test->rules)
        if (breaks_rule(watch, rule, message))
            return true;
    return false;
}

static void advise_on_speed(const Test *test, const RunResult *result, bool secret,
                            Buffer *message) {
    buffer_add(message, "The values are right, but the run ");
    if (secret)
        buffer_add(message, "takes too many cycles.");
    else
        buffer_printf(message, "takes %" PRId64 " cycles, and full marks need at most %" PRId64 ".",
                      result->timing.cycles, test->full.cycles);
    if (result->timing.bank_slip > result->timing.cycles / 10) {
        buffer_add(message, "\nLikely cause: accesses wait for busy banks. Look at the strides.");
        return;
    }
    if (!result->vector_instructions && !result->nodes[0].offloaded.layers) {
        buffer_add(message, "\nLikely cause: no vector instruction ran.");
        return;
    }
    Wait longest = WAIT_ISSUE + 1;
    for (Wait wait = longest; wait < WAIT_COUNT; wait++)
        longest = result->timing.waited[wait] > result->timing.waited[longest] ? wait : longest;
    Report report = {0};
    buffer_printf(message, "\nThe longest stalls are %s; `chime explain` shows the working.",
                  wait_phrase(&report, longest));
    report_free(&report);
}

// Rounded down, so that a slow run never gets full marks.
static double partial_credit(const Test *test, int64_t cycles) {
    if (cycles >= test->zero.cycles)
        return 0;
    double share =
        (double)(test->zero.cycles - cycles) / (double)(test->zero.cycles - test->full.cycles);
    return floor(100 * test->task.points * share + 1e-9) / 100;
}

static Mark judge_halted(const Image *image, const Test *test, RunOptions limits,
                         const Mismatch *mismatch, bool secret, Buffer *message) {
    Watch watch;
    const RunResult *result = watch_run(&watch, test, image, limits, mismatch->first);
    Mark mark = {VERDICT_PASSED, test->task.points, result->timing.cycles};
    if (watch.overrun.array) {
        mark.verdict = VERDICT_OVERRUN;
        advise_on_overrun(&watch, secret, message);
    } else if (mismatch->first.array) {
        mark.verdict = VERDICT_WRONG;
        advise_on_mismatch(&watch, mismatch, secret, message);
    } else if (breaks_a_rule(&watch, message)) {
        mark.verdict = VERDICT_RULE;
    } else if (test->full.cycles && mark.cycles > test->full.cycles) {
        mark.verdict = VERDICT_SLOW;
        advise_on_speed(test, result, secret, message);
    }
    if (mark.verdict != VERDICT_PASSED)
        mark.score = mark.verdict == VERDICT_SLOW ? partial_credit(test, mark.cycles) : 0;
    watch_free(&watch);
    return mark;
}

Mark judge_image(const Image *image, const Test *test, Judging judging, Buffer *message) {
    bool secret = test->task.hidden && !judging.reveal;
    RunOptions limits = test->limits;
    limits.interrupt = judging.interrupt;
    Machine *machine = machine_for_test(test, image, &limits);
    const RunResult *result = machine_run(machine);
    RunStatus status = result->status;
    Mismatch mismatch = {0};
    if (status == STATUS_HALTED)
        mismatch = find_mismatch(test, machine);
    else
        advise_on_errors(&result->diagnostics, secret, message);
    if (status == STATUS_LIMIT && result->instructions > LONG_RUN * image->code.count)
        buffer_add(message, "\nLikely cause: a loop that never ends. Check its counter and its "
                            "branch.");
    machine_destroy(machine);
    Mark mark = {status == STATUS_FAULT      ? VERDICT_FAULT
                 : status == STATUS_DEADLOCK ? VERDICT_DEADLOCK
                                             : VERDICT_LIMIT,
                 0, NO_CYCLES};
    if (status == STATUS_HALTED)
        mark = judge_halted(image, test, limits, &mismatch, secret, message);
    free(mismatch.values);
    return mark;
}

Mark judge_program(const Program *program, const Test *test, Judging judging, Buffer *message) {
    Image image;
    Diagnostics diagnostics = {0};
    Mark mark = {VERDICT_ERROR, 0, NO_CYCLES};
    if (assemble_for_test(program, test, &image, &diagnostics))
        mark = judge_image(&image, test, judging, message);
    else
        advise_on_errors(&diagnostics, test->task.hidden && !judging.reveal, message);
    image_free(&image);
    diagnostics_free(&diagnostics);
    return mark;
}
