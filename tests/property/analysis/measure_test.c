// A loop body has its chimes, however the loop around it is written.
#include "emu/analysis/measure.h"
#include "tests/property/generate/generate.h"
#include "tests/support/harness.h"
#include "tests/support/loops.h"

static void random_body(Random *random, Buffer *body) {
    static const char *const lines[] = {"LV V1,R1",         "LV V2,R2",         "LV V3,R3",
                                        "SV R2,V3",         "SV R3,V1",         "ADDV.D V1,V2,V3",
                                        "MULVS.D V3,V1,F0", "SUBSV.D V2,F0,V1", "MULV.D V4,V1,V2",
                                        "DIVV.D V2,V4,V3",  "ADDV.D V5,V4,V4",  "SV R1,V5"};
    buffer_add(body, "LV V1,R1\n");
    for (int64_t count = random_between(random, 1, 6); count > 0; count--)
        buffer_printf(body, "%s\n", PICK(random, lines));
}

static Measurement measured(const char *source, const Settings *settings) {
    Measurement measurement;
    Diagnostics diagnostics = {0};
    TrialOutcome outcome = measure(&(Experiment){"test.s", source}, settings, (ScalarRival){0},
                                   &measurement, &diagnostics);
    ck_assert_msg(outcome == TRIAL_DONE, "%s\n%s", source, diagnostics.list.items[0].message);
    measurement_free(&measurement);
    return measurement;
}

static Measurement measured_in(LoopForm form, const char *body, const Settings *settings) {
    Buffer source = {0};
    write_loop(form, body, "MVL", "N*8", &source);
    Measurement measurement = measured(source.data, settings);
    buffer_free(&source);
    return measurement;
}

TEST_EACH(every_loop_has_the_chimes_of_its_fragment, 7) {
    static const char *const machines[] = {"pipeline", "textbook",    "chimes", "cray1",
                                           "patt",     "mit lanes=1", "memory"};
    Random random = {(uint64_t)_i};
    Settings settings = machine_named(machines[(size_t)_i % COUNT_OF(machines)]);
    settings.mvl = 64;
    Buffer body = {0};
    random_body(&random, &body);
    Measurement fragment = measured(body.data, &settings);
    ck_assert_msg(!fragment.chimes.absence, "%s", body.data);
    for (LoopForm form = 0; form < LOOPS_WITH_SHORT_STRIPS; form++) {
        Measurement loop = measured_in(form, body.data, &settings);
        ck_assert_msg(!loop.chimes.absence && loop.chimes.value == fragment.chimes.value,
                      "form %d has %g chimes (absence %d), not %g:\n%s", form, loop.chimes.value,
                      loop.chimes.absence, fragment.chimes.value, body.data);
        ck_assert(!loop.t_start.absence);
        if (settings.scalar_cost == SCALARS_FOLDED && form != LOOP_UNROLLED)
            ck_assert_double_eq(loop.t_start.value, fragment.t_start.value);
    }
    buffer_free(&body);
}

TEST_EACH(lanes_never_change_the_chimes, 8) {
    static const char *const machines[] = {"pipeline", "textbook", "cray1", "patt", "mit"};
    static const int64_t lanes[] = {2, 3, 4, 8, 16};
    Random random = {(uint64_t)_i + 1000};
    Settings settings = machine_named(PICK(&random, machines));
    settings.mvl = 64;
    settings.lanes = 1;
    Buffer body = {0};
    random_body(&random, &body);
    Figure expected = measured(body.data, &settings).chimes;
    ck_assert(!expected.absence);
    settings.lanes = PICK(&random, lanes);
    LoopForm form = (LoopForm)(_i % LOOPS_WITH_SHORT_STRIPS);
    Figure chimes = measured_in(form, body.data, &settings).chimes;
    ck_assert_msg(!chimes.absence && chimes.value == expected.value,
                  "form %d has %g chimes (absence %d), not %g:\n%s", form, chimes.value,
                  chimes.absence, expected.value, body.data);
    buffer_free(&body);
}
