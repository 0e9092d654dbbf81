// Wherever the debugger goes, and however it got there, it shows what a straight run has there.
#include "tests/property/debug/debug_cases.h"

enum { ROUNDS = 48, MOVES = 12 };

static uint64_t position_of(const Case *test) {
    return test->debugger.history.now.position;
}

static void assert_as_recorded(Case *test) {
    const History *history = &test->debugger.history;
    ck_assert_uint_lt(position_of(test), test->sights.count);
    ck_assert_uint_eq(fingerprint(history->now.machine),
                      test->sights.items[position_of(test)].fingerprint);
    ck_assert_uint_le(history->checkpoints.count, history->limits.checkpoints);
    ck_assert(history->bytes <= history->limits.bytes || history->checkpoints.count <= 2);
}

static void wander(Case *test) {
    Random *random = &test->random;
    Debugger *debugger = &test->debugger;
    uint32_t nodes = machine_node_count(debugger->history.now.machine);
    if (one_in(random, 3))
        debugger_choose_node(debugger, (uint32_t)random_between(random, 0, nodes - 1),
                             &(Standing){0});
    Motion motion = {(MotionKind)random_between(random, GO_CONTINUE, GO_CYCLE),
                     (uint64_t)random_between(random, 1, 30)};
    if (one_in(random, 3))
        debugger_backward(debugger, motion);
    else
        debugger_forward(debugger, motion);
    assert_as_recorded(test);
}

static void go_to(Case *test, uint64_t position) {
    history_seek(&test->debugger.history, position);
    test->debugger.may_break_here = false;
    debugger_focus(&test->debugger, test->sights.items[position].thread);
}

static uint64_t any_position(Case *test) {
    return (uint64_t)random_between(&test->random, (int64_t)test->debugger.start,
                                    (int64_t)test->sights.count - 1);
}

TEST_EACH(any_path_ends_as_an_ordinary_run_does, ROUNDS) {
    Case *test = case_create(_i);
    for (int i = 0; i < MOVES; i++)
        wander(test);
    debugger_forward(&test->debugger, (Motion){GO_CONTINUE, 1});
    Machine *plain = case_machine(test, (RunOptions){0});
    const RunResult *expected = machine_run(plain);
    Machine *debugged = test->debugger.history.now.machine;
    const RunResult *result = machine_result(debugged);
    ck_assert_int_eq(result->status, expected->status);
    ck_assert_int_eq(result->timing.cycles, expected->timing.cycles);
    ck_assert_uint_eq(result->instructions, expected->instructions);
    ck_assert_uint_eq(result->network.flit_hops, expected->network.flit_hops);
    ck_assert_int_eq(result->network.blocking, expected->network.blocking);
    ck_assert_uint_eq(fingerprint(debugged), fingerprint(plain));
    machine_destroy(plain);
    case_free(test);
}

// Looking round moves neither the cycle nor the place to which the run comes back.
TEST_EACH(every_node_is_seen_at_the_present_cycle, ROUNDS) {
    Case *test = case_create(4 * _i + 3);
    Debugger *debugger = &test->debugger;
    for (int i = 0; i < MOVES / 4; i++) {
        wander(test);
        int64_t cycle = debugger->cycle;
        uint64_t position = position_of(test);
        uint32_t home = debugger->focus.node;
        uint32_t nodes = machine_node_count(debugger->history.now.machine);
        for (uint32_t turn = 1; turn <= nodes; turn++) {
            Standing standing;
            ck_assert(debugger_choose_node(debugger, (home + turn) % nodes, &standing));
            assert_as_recorded(test);
            ck_assert_int_eq(debugger->cycle, cycle);
            if (turn == nodes || debugger_is_over(debugger))
                continue;
            ck_assert_int_le(timing_now(&debugger_node(debugger)->timing), cycle);
            ck_assert_uint_eq(debugger_node(debugger)->next, standing.next);
            if (standing.last == END_OF_RUN)
                continue;
            Cursor after = history_cursor(&debugger->history, standing.last + 1);
            Thread thread = test->sights.items[standing.last].thread;
            ck_assert(went_wrong(after.machine) ||
                      timing_now(&machine_thread(after.machine, thread)->timing) > cycle);
            machine_destroy(after.machine);
        }
        ck_assert_uint_eq(position_of(test), position);
    }
    case_free(test);
}

TEST_EACH(steps_back_undo_steps_forward, ROUNDS) {
    Case *test = case_create(_i);
    for (int i = 0; i < MOVES; i++) {
        uint64_t from = any_position(test);
        if (!test->sights.items[from].begins || test->sights.items[from].thread.is_handler)
            continue;
        go_to(test, from);
        Motion motion = {GO_STEP, (uint64_t)random_between(&test->random, 1, 20)};
        if (debugger_forward(&test->debugger, motion) != STOP_ARRIVED)
            continue;
        debugger_backward(&test->debugger, motion);
        ck_assert_uint_eq(position_of(test), from);
        assert_as_recorded(test);
    }
    case_free(test);
}

TEST_EACH(changes_are_part_of_the_history, ROUNDS) {
    Case *test = case_create(_i);
    History *history = &test->debugger.history;
    for (int change = 0; change < 2; change++) {
        go_to(test, any_position(test));
        if (machine_result(history->now.machine) ||
            machine_thread(history->now.machine, (Thread){0})->in_transfer)
            continue;
        uint64_t bits = (uint64_t)random_between(&test->random, 0, 1);
        debugger_focus(&test->debugger, (Thread){0});
        ck_assert(debugger_change(&test->debugger, test->watched, &bits));
        case_record(test);
        ck_assert_uint_eq(test->sights.items[position_of(test)].watched.bits, bits);
        for (int i = 0; i < MOVES / 2; i++)
            wander(test);
    }
    debugger_restart(&test->debugger);
    ck_assert_uint_eq(history->changes.count, 0);
    case_record(test);
    wander(test);
    case_free(test);
}

static bool changes_at(const Case *test, uint64_t position) {
    const Sight *sight = &test->sights.items[position];
    return position + 1 < test->sights.count && sight[0].watched.bits != sight[1].watched.bits;
}

static bool breaks_at(const Case *test, uint64_t position, uint32_t instruction) {
    const Sight *sight = &test->sights.items[position];
    return sight->begins && sight->instruction == instruction;
}

TEST_EACH(points_stop_at_every_place_either_way, ROUNDS) {
    Case *test = case_create(_i);
    Debugger *debugger = &test->debugger;
    bool watches = one_in(&test->random, 2);
    uint32_t instruction = test->sights.items[any_position(test)].instruction;
    Point point = {.kind = watches ? POINT_WATCH_LOCATION : POINT_BREAK, .location = test->watched};
    if (!watches && instruction < test->image.code.count)
        array_push(&point.instructions, instruction);
    points_add(&debugger->points, &test->image, point);
    for (uint64_t at = debugger->start + 1; at < test->sights.count; at++)
        if (watches ? changes_at(test, at - 1) : breaks_at(test, at, instruction)) {
            ck_assert_int_eq(debugger_forward(debugger, (Motion){GO_CONTINUE, 1}), STOP_POINT);
            ck_assert_uint_eq(position_of(test), at);
        }
    ck_assert_int_eq(debugger_forward(debugger, (Motion){GO_CONTINUE, 1}), STOP_ENDED);
    for (uint64_t at = position_of(test), stops = 0; at-- > debugger->start && stops < MOVES;)
        if (watches ? changes_at(test, at) : breaks_at(test, at, instruction)) {
            ck_assert_int_eq(debugger_backward(debugger, (Motion){GO_CONTINUE, 1}), STOP_POINT);
            ck_assert_uint_eq(position_of(test), at);
            stops++;
        }
    case_free(test);
}

// A write of the same value leaves no trace in the record.
TEST_EACH(the_last_writer_is_the_last_to_change_it, ROUNDS) {
    Case *test = case_create(_i);
    for (int i = 0; i < 4; i++) {
        uint64_t at = any_position(test);
        go_to(test, at);
        debugger_focus(&test->debugger, (Thread){0});
        Writer writer = debugger_writer(&test->debugger, test->watched);
        Number now = test->sights.items[at].watched;
        while (at && !changes_at(test, at - 1))
            at--;
        if (writer.kind == WRITER_NONE) {
            ck_assert_uint_eq(at, 0);
        } else if (writer.before.bits != now.bits) {
            ck_assert_uint_eq(writer.instruction, test->sights.items[at - 1].instruction);
            ck_assert_uint_eq(writer.before.bits, test->sights.items[at - 1].watched.bits);
        }
    }
    case_free(test);
}

static void assert_same_event(const Event *shown, const Event *traced) {
    const Schedule *a = &shown->schedule;
    const Schedule *b = &traced->schedule;
    ck_assert_uint_eq(shown->instruction, traced->instruction);
    ck_assert_int_eq(a->start, b->start);
    ck_assert_int_eq(a->done, b->done);
    ck_assert_str_eq(wait_key(a->wait), wait_key(b->wait));
    ck_assert_uint_eq(a->wait_register, b->wait_register);
    ck_assert_uint_eq(a->convoy, b->convoy);
    ck_assert_uint_eq(a->strip, b->strip);
}

TEST_EACH(the_units_hold_what_the_timeline_says, ROUNDS) {
    Case *test = case_create(_i);
    Debugger *debugger = &test->debugger;
    Trace trace = {.scope = TRACE_VECTORS};
    RunOptions options = {0};
    trace_listen(&trace, &options);
    Machine *traced = case_machine(test, options);
    machine_run(traced);
    for (int i = 0; i < MOVES; i++) {
        Motion motion = {GO_CYCLE, (uint64_t)random_between(&test->random, 1, 60)};
        int64_t from = debugger->cycle;
        bool goes_back = one_in(&test->random, 4);
        Stop stop = (goes_back ? debugger_backward : debugger_forward)(debugger, motion);
        if (debugger->focus.node || debugger->focus.is_handler)
            break;
        if (stop == STOP_ARRIVED)
            ck_assert_int_eq(debugger->cycle, goes_back ? later(from - (int64_t)motion.count, 0)
                                                        : from + (int64_t)motion.count);
        Events events = {0};
        debugger_in_flight(debugger, &events);
        size_t next = 0;
        array_each (event, &trace.events) {
            if (event->schedule.start > debugger->cycle || event->schedule.done <= debugger->cycle)
                continue;
            while (next < events.count && (events.items[next].schedule.kind != SCHEDULED_VECTOR ||
                                           events.items[next].schedule.start > debugger->cycle ||
                                           events.items[next].schedule.done <= debugger->cycle))
                next++;
            ck_assert_uint_lt(next, events.count);
            assert_same_event(&events.items[next++], event);
        }
        array_free(&events);
    }
    machine_destroy(traced);
    trace_free(&trace);
    case_free(test);
}

// The way there is run without a listener, and so by the short rules on a simple machine.
TEST_EACH(the_next_wait_is_the_one_in_the_timeline, ROUNDS) {
    Case *test = case_create(_i);
    Trace trace = {.scope = TRACE_EVERYTHING};
    RunOptions options = {0};
    trace_listen(&trace, &options);
    Machine *traced = case_machine(test, options);
    machine_run(traced);
    for (size_t at = 0; machine_node_count(traced) == 1 && at < trace.events.count; at++) {
        const Event *expected = &trace.events.items[at];
        if (expected->schedule.kind != SCHEDULED_VECTOR || !test->sights.items[at].begins)
            continue;
        go_to(test, at);
        Event event;
        ck_assert(debugger_next_event(&test->debugger, &event));
        assert_same_event(&event, expected);
    }
    machine_destroy(traced);
    trace_free(&trace);
    case_free(test);
}
