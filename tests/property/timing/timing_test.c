// The timing engine agrees with the naive model, and accounts for every cycle.
#include "emu/analysis/critical_path.h"
#include "emu/machine/recall/memo.h"
#include "emu/machine/replay.h"
#include "emu/machine/stepping.h"
#include "tests/property/generate/generate_loops.h"
#include "tests/property/generate/generate_riscv.h"
#include "tests/property/timing/naive_timing.h"

#include <inttypes.h>
#include <stdio.h>

enum { INSTRUCTIONS_SHOWN = 25 };

static bool same_times(const Schedule *engine, const Schedule *model) {
    // The engine forgets accesses that can no longer delay anything timed, so it may date a free
    // scalar earlier. What that scalar passes on is checked at its consumers.
    if (engine->kind == SCHEDULED_FREE)
        return model->kind == SCHEDULED_FREE && engine->done <= model->done;
    return engine->kind == model->kind && engine->start == model->start &&
           engine->first_result == model->first_result &&
           engine->last_result == model->last_result && engine->done == model->done &&
           engine->strip == model->strip && engine->convoy == model->convoy;
}

static void add_times(Buffer *out, const Schedule *times) {
    buffer_printf(out, "start %" PRId64 ", results %" PRId64 " to %" PRId64 ", done %" PRId64,
                  times->start, times->first_result, times->last_result, times->done);
    buffer_printf(out, ", strip %" PRIu64 ", convoy %" PRIu64, times->strip, times->convoy);
}

// Too long for a Check message, so it goes to stderr.
static void show_disagreement(const Image *image, const Settings *settings, const History *history,
                              size_t at, const Schedule *expected) {
    Buffer out = {0};
    for (size_t i = 0; i < setting_count; i++) {
        buffer_printf(&out, "%s=", setting_table[i].key);
        setting_print(&setting_table[i], settings, &out);
        buffer_add_char(&out, i + 1 < setting_count ? ' ' : '\n');
    }
    for (size_t i = at < INSTRUCTIONS_SHOWN ? 0 : at - INSTRUCTIONS_SHOWN; i <= at; i++) {
        const Executed *executed = &history->items[i];
        image_isa(image)->disassemble(image, executed->index, &out);
        buffer_printf(&out, " ; VL %u, %s, ", executed->length, wait_key(executed->engine.wait));
        add_times(&out, &executed->engine);
        buffer_add_char(&out, '\n');
    }
    buffer_add(&out, "the model has ");
    add_times(&out, expected);
    fprintf(stderr, "%s\n", out.data);
    buffer_free(&out);
}

static void assert_cycles_add_up(const TimingSummary *summary) {
    int64_t total = summary->drain;
    bool negative = summary->drain < 0;
    for (size_t wait = 0; wait < WAIT_COUNT; wait++) {
        total += summary->waited[wait];
        negative = negative || summary->waited[wait] < 0;
    }
    ck_assert(!negative);
    ck_assert_int_eq(total, summary->cycles);
}

static int64_t result_span(const Schedule *schedules, size_t count) {
    int64_t first = INT64_MAX;
    int64_t last = -1;
    for (const Schedule *times = schedules; times < schedules + count; times++)
        if (times->kind == SCHEDULED_VECTOR) {
            first = times->first_result < first ? times->first_result : first;
            last = later(last, times->last_result);
        }
    return last < 0 ? 0 : last - first + 1;
}

static void assert_same_counts(const RunResult *one, const RunResult *other) {
    ck_assert_int_eq(one->timing.cycles, other->timing.cycles);
    const TimingSummary *a = &one->timing;
    const TimingSummary *b = &other->timing;
    ck_assert_mem_eq(a, b, offsetof(TimingSummary, units));
    for (size_t unit = 0; unit < UNIT_COUNT; unit++)
        ck_assert_int_eq(a->units[unit].busy_cycles, b->units[unit].busy_cycles);
    ck_assert(one->status == other->status && one->instructions == other->instructions &&
              one->vector_instructions == other->vector_instructions);
    Buffer said[2] = {0};
    diagnostics_render(&one->diagnostics, false, &said[0]);
    diagnostics_render(&other->diagnostics, false, &said[1]);
    ck_assert(strcmp(buffer_text(&said[0]), buffer_text(&said[1])) == 0);
    buffer_free(&said[0]);
    buffer_free(&said[1]);
}

static void assert_engine_matches_model(const Image *image, const Settings *settings) {
    History history = {0};
    Finished traced = run_with_history(image, settings, &history);
    Schedule *expected = allocate(history.count + 1, sizeof *expected);
    int64_t cycles = naive_timing(image, settings, &history, expected);
    for (size_t i = 0; i < history.count; i++)
        if (!same_times(&history.items[i].engine, &expected[i])) {
            show_disagreement(image, settings, &history, i, &expected[i]);
            ck_abort_msg("the engine and the model part at executed instruction %zu", i);
        }
    const TimingSummary *summary = &traced.result->timing;
    ck_assert_int_eq(summary->cycles, cycles);
    ck_assert_int_eq(summary->result_span, result_span(expected, history.count));
    assert_cycles_add_up(summary);

    Finished untraced = run_image(image, settings, (RunOptions){.remembers_at_once = true});
    assert_same_counts(untraced.result, traced.result);

    machine_destroy(untraced.machine);
    machine_destroy(traced.machine);
    free(expected);
    array_free(&history);
}

static void check_random_program(Random *random, bool banked) {
    enum { MACHINES = 3 };
    Settings settings = settings_default();
    settings.mvl = random_between(random, 1, MOST_MVL);
    Image image = random_program_image(random, &settings);
    for (int i = 0; i < MACHINES; i++) {
        settings = random_machine(random, settings.mvl);
        settings.banks = banked ? random_between(random, 1, 9) : 0;
        assert_engine_matches_model(&image, &settings);
    }
    image_free(&image);
}

TEST_EACH(programs_without_banks, 150) {
    check_random_program(&(Random){(uint64_t)_i}, false);
}

TEST_EACH(programs_with_banks, 150) {
    check_random_program(&(Random){~(uint64_t)_i}, true);
}

TEST_EACH(strip_mined_fragments, 150) {
    Random random = {(uint64_t)_i};
    Settings settings = random_machine(&random, random_between(&random, 1, MOST_MVL));
    Buffer source = {0};
    random_fragment(&random, &source);
    int64_t length = random_between(&random, 1, 4 * settings.mvl);
    Image image = assembled("fragment.s", source.data, &settings, length);
    assert_engine_matches_model(&image, &settings);
    image_free(&image);
    buffer_free(&source);
}

static Image random_looping_image(Random *random, const Settings *settings, int64_t most_trips,
                                  bool are_counted) {
    Buffer source = {0};
    if (are_counted)
        random_counted_loops(random, settings->mvl, most_trips, &source);
    else
        random_loops(random, most_trips, &source);
    Image image = assembled("loops.s", source.data, settings, OWN_LENGTH);
    buffer_free(&source);
    return image;
}

static Settings machine_for_loops(Random *random) {
    Settings settings = random_machine(random, random_between(random, 1, MOST_MVL));
    settings.banks = one_in(random, 2) ? random_between(random, 1, 9) : 0;
    // Endless queues let the units fall behind the slot.
    if (one_in(random, 2))
        settings.queue_depth = settings.memory_queue_depth = 0;
    return settings;
}

TEST_EACH(loops_that_change_from_trip_to_trip, 100) {
    Random random = {(uint64_t)_i};
    Settings settings = machine_for_loops(&random);
    Image image = random_looping_image(&random, &settings, 24, false);
    assert_engine_matches_model(&image, &settings);
    image_free(&image);
}

static Settings machine_for_packed_loops(Random *random) {
    Settings settings = machine_for_loops(random);
    settings.mvl = random_between(random, 1, MOST_PACKED_MVL);
    settings.lanes = one_in(random, 2) ? 1 : random_between(random, 1, 5);
    settings.banks = one_in(random, 2) ? settings.banks : 0;
    return settings;
}

// A recording made on one machine gives the cycles of another.
static void assert_replays(const Image *image, const Settings *settings) {
    Settings plain = settings_default();
    plain.mvl = settings->mvl;
    Recording recording = {0};
    RunOptions options = {0};
    recording_listen(&recording, &options);
    Finished recorded = run_image(image, &plain, options);
    Finished direct = run_image(image, settings, (RunOptions){0});
    ck_assert_int_eq(direct.result->status, STATUS_HALTED);
    ck_assert_int_eq(replay_cycles(&recording, image, settings), direct.result->timing.cycles);
    machine_destroy(recorded.machine);
    machine_destroy(direct.machine);
    recording_free(&recording);
}

static void assert_path_adds_up(const Image *image, const Settings *settings) {
    Trace trace = {.scope = TRACE_EVERYTHING};
    RunOptions options = {0};
    trace_listen(&trace, &options);
    Finished run = run_image(image, settings, options);
    CriticalPath path;
    find_critical_path(image, settings, &trace, run.result->timing.cycles, &path);
    int64_t total = 0;
    array_each (term, &path.terms)
        total += term->cycles;
    ck_assert_int_eq(total, run.result->timing.cycles);
    critical_path_free(&path);
    trace_free(&trace);
    machine_destroy(run.machine);
}

TEST_EACH(packed_elements_in_register_groups, 400) {
    Random random = {(uint64_t)_i};
    Settings settings = machine_for_packed_loops(&random);
    Image image = random_riscv_loops(&random, 3);
    assert_engine_matches_model(&image, &settings);
    assert_replays(&image, &settings);
    assert_path_adds_up(&image, &settings);
    image_free(&image);
}

typedef struct {
    uint64_t recalled, cruised;
} Trips;

// Compares a run with one that times every instruction by the rules, and returns how it ended.
static RunStatus check_against_rules(const Image *image, const Settings *settings,
                                     RunOptions options, Trips *trips) {
    RunOptions watched = options;
    watched.executed = allocate(image->code.count + 1, sizeof *watched.executed);
    Finished ruled = run_image(image, settings, watched);
    Finished recalled = run_image(image, settings, options);
    RunStatus status = ruled.result->status;
    assert_same_counts(recalled.result, ruled.result);
    ck_assert_pstr_eq(value_difference(recalled, ruled, image, settings->mvl), NULL);
    const Memo *memo = machine_thread(recalled.machine, (Thread){0})->memo;
    trips->recalled += memo ? memo->trips_recalled : 0;
    trips->cruised += memo ? memo->trips_cruised : 0;
    machine_destroy(ruled.machine);
    machine_destroy(recalled.machine);
    free(watched.executed);
    return status;
}

// A limit stops some runs part of the way round a loop. Frees the image.
static void check_recall(Random *random, Image image, Settings settings, bool are_counted,
                         Trips *trips) {
    uint64_t limit = one_in(random, 4) ? (uint64_t)random_between(random, 1, 3000) : 0;
    RunOptions options = {.max_instructions = limit, .remembers_at_once = !one_in(random, 8)};
    options.max_memory_bytes = are_counted && one_in(random, 8) ? 4 * PAGE_BYTES : 0;
    options.function = are_counted && one_in(random, 4) ? "kernel" : NULL;
    RunStatus status = check_against_rules(&image, &settings, options, trips);
    ck_assert(limit || are_counted || status == STATUS_HALTED);
    image_free(&image);
}

static void check_long_loops(Random *random, bool are_counted, Trips *trips) {
    Settings settings = machine_for_loops(random);
    // These lengths have loops of their own.
    if (are_counted && one_in(random, 5))
        settings.mvl = 32 * random_between(random, 1, 2);
    // Nodes share the sanitizer's windows.
    if (are_counted && one_in(random, 12))
        ck_assert(setting_parse(setting_find("net.topology", NULL), "ring:3", &settings, NULL));
    Image image = random_looping_image(random, &settings, are_counted ? 60 : 400, are_counted);
    check_recall(random, image, settings, are_counted, trips);
}

// These are too long for the model, but long enough for times to drift apart.
TEST_EACH(recalled_trips_take_as_long_as_timed_ones, 10) {
    Random random = {(uint64_t)_i};
    Trips trips = {0};
    for (int i = 0; i < 20; i++)
        check_long_loops(&random, false, &trips);
    ck_assert_uint_gt(trips.recalled, 500);
}

TEST_EACH(cruises_end_as_timed_trips_do, 3) {
    Random random = {(uint64_t)_i};
    Trips trips = {0};
    for (int i = 0; i < 50; i++)
        check_long_loops(&random, true, &trips);
    ck_assert_uint_gt(trips.cruised, 200);
}

TEST_EACH(recalled_trips_keep_their_modes, 10) {
    Random random = {(uint64_t)_i};
    Trips trips = {0};
    for (int i = 0; i < 20; i++) {
        Settings settings = machine_for_packed_loops(&random);
        check_recall(&random, random_riscv_loops(&random, 100), settings, false, &trips);
    }
    ck_assert_uint_gt(trips.recalled, 200);
}

TEST_EACH(packed_cruises_end_as_timed_trips_do, 3) {
    Random random = {(uint64_t)_i};
    Trips trips = {0};
    for (int i = 0; i < 25; i++) {
        Settings settings = machine_for_packed_loops(&random);
        Buffer source = random_counted_riscv(&random);
        check_recall(&random, assembled("loops.s", source.data, &settings, OWN_LENGTH), settings,
                     false, &trips);
        buffer_free(&source);
    }
    ck_assert_uint_gt(trips.cruised, 200);
}

typedef struct {
    uint64_t digest;
    bool is_heard;
} Heard;

static void hear_store(void *context, uint32_t node, uint32_t instruction, uint64_t address,
                       uint64_t size) {
    Heard *heard = context;
    heard->digest = (((heard->digest * 31 + node) * 31 + instruction) * 31 + address) * 31 + size;
    heard->is_heard = true;
}

// Of the stores to these bytes, and the ticks at which the run stopped for them.
static uint64_t watch(const Image *image, const Settings *settings, RunOptions options,
                      ByteRange watched, Trips *trips) {
    Machine *machine = machine_create(image, settings, &options);
    Heard heard = {0};
    machine_start(machine);
    for (uint64_t ticks = 0; !machine_result(machine); heard.is_heard = false) {
        ticks +=
            machine_advance(machine, UINT64_MAX, &(Hearing){NULL, hear_store, &heard, watched});
        heard.digest += heard.is_heard ? ticks : 0;
    }
    const Memo *memo = machine_thread(machine, (Thread){0})->memo;
    trips->cruised += memo ? memo->trips_cruised : 0;
    heard.digest += (uint64_t)machine_result(machine)->timing.cycles;
    machine_destroy(machine);
    return heard.digest;
}

TEST(no_quick_way_passes_a_watched_store) {
    Random random = {1};
    Trips trips = {0};
    for (int i = 0; i < 40; i++) {
        Settings settings = machine_for_loops(&random);
        Image image = random_looping_image(&random, &settings, 60, true);
        const ImageSymbol *array = image_find_symbol(&image, one_in(&random, 3) ? "E" : "D");
        ByteRange watched =
            range_of(array->address + (uint64_t)random_between(&random, 4096, 6000), 8);
        RunOptions ruled = {.executed = allocate(image.code.count + 1, sizeof(bool))};
        ck_assert_uint_eq(
            watch(&image, &settings, (RunOptions){.remembers_at_once = true}, watched, &trips),
            watch(&image, &settings, ruled, watched, &trips));
        free(ruled.executed);
        image_free(&image);
    }
    ck_assert_uint_gt(trips.cruised, 100);
}

// Each goes wrong unless a cruise takes care in one way. R1 rises through X, and R2 falls.
static const struct {
    const char *body, *after;
} treacherous_loops[] = {
    // A counter overflows, and is seen.
    {"ADDI R3,R3,#30000000\nMOVI2FP F1,R3\nCVT.D.L F1,F1\nADD.D F2,F2,F1", ""},
    // A register that was read in place outlives its memory, across a page's end.
    {"LV V1,R1\nADDV V2,V1,V1\nSV R1,V2", ""},
    // Loads meet the stores halfway.
    {"SV R1,V1\nL.D F1,0(R2)\nADD.D F2,F2,F1", ""},
    // Each trip waits for the one before.
    {"LV V1,X\nADDV V1,V1,V1\nSV X,V1", ""},
    // A call, and a return that lies ahead of it.
    {"JAL body\nJ next\nbody: LV V1,R1\nSV R1,V1\nJR R31\nnext:", ""},
    // A store from long ago has still not been made.
    {"DIVV V1,V1,V1\nSV R1,V1",
     "LD R3,X+400*32\nXOR R3,R3,R3\nLI R4,9000\nidle: SUBI R4,R4,#1\nBNEZ R4,idle"},
};

TEST_EACH(cruises_take_care, COUNT_OF(treacherous_loops)) {
    Random random = {(uint64_t)_i};
    Buffer source = {0};
    buffer_printf(
        &source,
        ".data\nX: .fill 2400,8,1.5\n.text\nLV V1,X\nLA R1,X+8\nLA R2,X+550*32+8\nLI R20,550\n"
        "loop: BEQZ R20,done\n%s\nADDI R1,R1,#32\nSUBI R2,R2,#32\nSUBI R20,R20,#1\n"
        "J loop\ndone:\n%s\n",
        treacherous_loops[_i].body, treacherous_loops[_i].after);
    Trips trips = {0};
    for (int i = 0; i < 6; i++) {
        Settings settings = i < 2 ? settings_default() : random_machine(&random, 4);
        settings.mvl = 4;
        if (i == 1) {
            settings.order = ORDER_PER_UNIT;
            settings.dead_time = 30;
        }
        Image image = assembled("loops.s", source.data, &settings, OWN_LENGTH);
        check_against_rules(&image, &settings, (RunOptions){.remembers_at_once = true}, &trips);
        image_free(&image);
    }
    ck_assert_uint_gt(trips.cruised, 300);
    buffer_free(&source);
}

// The rest of the program has a Timing of its own, and gets hot first.
TEST_EACH(a_function_is_recalled_apart_from_its_caller, 20) {
    static const char source[] =
        ".data\nX: .space 16384\n.text\nLI R20,9\nidle: SUBI R20,R20,#1\nBNEZ R20,idle\n"
        "JAL kernel\nJAL kernel\nHALT\nkernel: LA R1,X\nLI R20,40\n"
        "loop: ANDI R2,R20,#24\nLVWS V1,(R1,R2)\nADDV V2,V1,V1\nSV 4096(R1),V2\nLV V3,8(R1)\n"
        "ADDI R1,R1,#200\nSUBI R20,R20,#1\nBNEZ R20,loop\nLV V4,X\nJR R31\n";
    Random random = {(uint64_t)_i};
    Settings settings = machine_for_loops(&random);
    settings.banks = random_between(&random, 2, 9);
    settings.bank_busy = 6;
    Image image = assembled("loops.s", source, &settings, OWN_LENGTH);
    RunOptions options = {.remembers_at_once = true, .function = "kernel"};
    ck_assert_int_eq(check_against_rules(&image, &settings, options, &(Trips){0}), STATUS_HALTED);
    image_free(&image);
}
