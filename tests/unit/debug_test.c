// What golden sessions cannot reach: completion, interrupts, and the bounds on a long history.
#include "emu/debug/session.h"
#include "tests/support/harness.h"

static const char counting[] = ".data\nTotal: .dword 0\nTable: .space 64\n.text\n"
                               "LI R1,0\nLI R2,1000000\n"
                               "again: DADDI R1,R1,#1\nBLT R1,R2,again\nafter: SD R1,Total\n";

typedef struct {
    Run *run;
    Session session;
    volatile sig_atomic_t interrupt;
} Fixture;

static Fixture *open_session(void) {
    Fixture *fixture = allocate(1, sizeof *fixture);
    Run *run = fixture->run = run_source(counting, "pipeline", OWN_LENGTH);
    session_start(&fixture->session, &run->image, (Subject){"test.s", "pipeline", &run->settings},
                  counting, machine_create(&run->image, &run->settings, &(RunOptions){0}),
                  &fixture->interrupt);
    return fixture;
}

static void close_session(Fixture *fixture) {
    session_free(&fixture->session);
    run_free(fixture->run);
    free(fixture);
}

static const char *reply(Fixture *fixture, const char *line) {
    ck_assert_msg(session_execute(&fixture->session, line), "%s", fixture->session.problem.data);
    return buffer_text(&fixture->session.report.text);
}

static const struct {
    const char *line, *words;
    size_t typed;
} completions[] = {
    {"reverse-c", "reverse-cycle reverse-continue ", 9},
    {"  wr", "writer ", 2},
    {"b a", "again after ", 1},
    {"until ", "again after ", 0},
    {"b again if t", "Total Table ", 1},
    {"p 1+Tab", "Table ", 3},
    {"watch vl", "VLR ", 2},
    {"info w", "wait watchpoints ", 1},
    {"help fi", "finish ", 2},
    {"step T", "", 1},
    {"nonsense T", "", 1},
};

TEST_EACH(completes_what_the_command_takes, COUNT_OF(completions)) {
    Fixture *fixture = open_session();
    Words words = {0};
    Buffer joined = {0};
    ck_assert_uint_eq(session_complete(&fixture->session, completions[_i].line, &words),
                      completions[_i].typed);
    array_each (word, &words)
        buffer_printf(&joined, "%s ", *word);
    ck_assert_str_eq(buffer_text(&joined), completions[_i].words);
    buffer_free(&joined);
    array_free(&words);
    close_session(fixture);
}

TEST(an_interrupt_leaves_a_session_that_can_go_on) {
    Fixture *fixture = open_session();
    reply(fixture, "step 1002");
    fixture->interrupt = 1;
    ck_assert_ptr_nonnull(strstr(reply(fixture, "continue"), "Interrupted."));
    ck_assert_ptr_nonnull(strstr(reply(fixture, "reverse-continue"), "still where it was"));
    fixture->interrupt = 0;
    ck_assert_str_eq(reply(fixture, "print R1"), "R1 = 500\n");
    reply(fixture, "continue");
    ck_assert_int_eq(fixture->session.debugger.cycle, fixture->run->result->timing.cycles);
    close_session(fixture);
}

TEST(a_register_that_the_program_never_names_can_be_set) {
    Fixture *fixture = open_session();
    reply(fixture, "set V9[1] = 5");
    reply(fixture, "set V20[1] = 7");
    reply(fixture, "step");
    ck_assert_ptr_nonnull(
        strstr(reply(fixture, "print V9[1] * 100 + V20[1] * 10 + V31[1]"), "= 570"));
    close_session(fixture);
}

TEST(a_search_goes_on_past_the_hits_that_it_can_keep) {
    Fixture *fixture = open_session();
    reply(fixture, "step 600002");
    reply(fixture, "reverse-step 599990");
    ck_assert_str_eq(reply(fixture, "print R1"), "R1 = 5\n");
    close_session(fixture);
}

TEST(checkpoints_stay_few_and_are_closest_near_the_present) {
    Fixture *fixture = open_session();
    History *history = &fixture->session.debugger.history;
    history->limits = (HistoryLimits){.checkpoints = 16, .bytes = 1 << 20, .least_effort = 1000};
    reply(fixture, "continue");
    const Checkpoint *checkpoints = history->checkpoints.items;
    ck_assert_uint_eq(history->checkpoints.count, 16);
    ck_assert_uint_gt(checkpoints[1].at.position,
                      10 * (history->now.position - checkpoints[14].at.position));
    close_session(fixture);
}

// The divide's first result comes late, and the add may not land its own before that.
TEST(a_wait_to_overwrite_is_known_in_mid_run) {
    static const char source[] = ".data\n.text\nLI VLR,2\nDIVV V1,V2,V2\nADDV V1,V2,V2\n";
    Run *run = run_source(source, "pipeline", OWN_LENGTH);
    Debugger debugger;
    debugger_start(&debugger, &run->image,
                   machine_create(&run->image, &run->settings, &(RunOptions){0}),
                   usual_history_limits, NULL);
    debugger_forward(&debugger, (Motion){GO_STEP, 2});
    Event event;
    ck_assert(debugger_next_event(&debugger, &event));
    ck_assert_int_eq(event.schedule.wait, WAIT_OVERWRITE);
    ck_assert_int_eq(event.schedule.start, run->trace.events.items[1].schedule.start);
    debugger_free(&debugger);
    run_free(run);
}
