// A race-free program computes the same on every network, and its time can still be explained.
#include "emu/analysis/critical_path.h"
#include "tests/property/generate/runs.h"

static const char *const eight_nodes[] = {
    "linear:8",   "ring:8",      "uniring:8", "complete:8",   "star:8",      "tree:8",
    "mesh:4x2",   "hypercube:3", "barrel:8",  "omega:8",      "baseline:8",  "shuffle-exchange:8",
    "crossbar:8", "bus:8",       "bus:8:2",   "bus-grid:4x2", "chordal:8:3", "bus-tree:2:4"};

static void add_step(Random *random, Buffer *source) {
    static const char *const steps[] = {
        "ROUTEV Vx,Vy,shuffle",
        "ROUTEV Vx,Vy,cube1(reverse)",
        "ROUTEV Vx,Vx,pm2-1",
        "BCASTV Vx,R3",
        "MCASTV Vx,R3,R6",
        "REDUCEV Vx,Vy,R3",
        "ALLREDUCEV Vx,Vy",
        "BARRIER",
        "ALLGATHERV Vx,All\nLV Vy,All+40",
        "SENDV R4,Vx\nSENDV R4,Vy\nRECVV Vx,R5\nRECVV Vy,R5",
        "SUMV F1,Vx\nSEND R4,F1\nRECV F2,R5\nADDVS Vy,Vy,F2",
        "MULVS Vx,Vy,#0.3",
        "ADDV Vx,Vx,Vy",
        "SENDAM R3,tally,R1\nBARRIER\nLD R7,Count\nBARRIER\nADDVS Vx,Vx,R7"};
    if (one_in(random, 4))
        buffer_printf(source, "LI VLR,%d\nLI R3,%d\n", (int)random_between(random, 0, 8),
                      (int)random_between(random, 0, 7));
    char registers[] = {(char)('1' + random_between(random, 0, 2)),
                        (char)('1' + random_between(random, 0, 2))};
    for (const char *at = PICK(random, steps); *at; at++) {
        bool is_name = (*at == 'x' || *at == 'y') && at[-1] == 'V';
        buffer_add_char(source, (char)(is_name ? registers[*at - 'x'] : *at));
    }
    buffer_add_char(source, '\n');
}

static void race_free_program(Random *random, Buffer *source) {
    buffer_add(source, ".data\nCount: .dword 0\nAll: .space 1024\nRamp: .double 0.1, 0.7, 1.3, "
                       "2.9, 3.1, 4.7, 5.3, 6.1\n"
                       ".text\nNODEID R1\nLI R3,0\nLI R6,0xb6\nADDI R4,R1,#3\nANDI R4,R4,#7\nADDI "
                       "R5,R1,#5\nANDI R5,R5,#7\n"
                       "LV V1,Ramp\nMULVS V2,V1,R1\nADDVS V3,V1,R1\n");
    for (int i = 0; i < 12; i++)
        add_step(random, source);
    buffer_add(source, "LI VLR,8\nPRINT V1\nPRINT V2\nPRINT V3\nHALT\n"
                       "tally: LD R3,Count\nDADD R3,R3,R1\nSD R3,Count\nRETAM\n");
}

static Settings random_network(Random *random) {
    Settings settings = random_machine(random, 8);
    Buffer problem = {0};
    ck_assert(settings_set(&settings, "net.topology", PICK(random, eight_nodes), &problem));
    settings.net_switching = random_between(random, SWITCHING_STORE_FORWARD, SWITCHING_CIRCUIT);
    settings.net_conflict = random_between(random, CONFLICT_BLOCK, CONFLICT_DETOUR);
    settings.net_ts = random_between(random, 0, 12);
    settings.net_tw = random_between(random, 1, 3);
    settings.net_th = random_between(random, 1, 3);
    settings.net_packet = random_between(random, 0, 3);
    settings.net_buffer = random_between(random, 1, 4);
    return settings;
}

static void assert_path_adds_up(const Image *image, const Settings *settings, Trace *trace,
                                int64_t cycles) {
    trace_sort_by_node(trace);
    CriticalPath path;
    find_critical_path(image, settings, trace, cycles, &path);
    int64_t sum = 0;
    array_each (term, &path.terms)
        sum += term->cycles;
    ck_assert_int_eq(sum, cycles);
    critical_path_free(&path);
}

TEST_EACH(results_are_the_same_on_every_network, 60) {
    Random random = {(uint64_t)_i};
    Buffer source = {0};
    race_free_program(&random, &source);
    Settings plain = machine_named("pipeline mvl=8 net.topology=complete:8");
    Image image = assembled("nodes.s", source.data, &plain, OWN_LENGTH);
    Finished reference = run_image(&image, &plain, (RunOptions){0});
    ck_assert_int_eq(reference.result->status, STATUS_HALTED);
    for (int i = 0; i < 5; i++) {
        Settings settings = random_network(&random);
        Trace trace = {.scope = TRACE_EVERYTHING};
        RunOptions options = {0};
        trace_listen(&trace, &options);
        Finished run = run_image(&image, &settings, options);
        ck_assert_msg(run.result->status == STATUS_HALTED, "%s: %s", settings.net_topology,
                      run.result->diagnostics.list.items[0].message);
        ck_assert(strcmp(buffer_text(run.result->output), buffer_text(reference.result->output)) ==
                  0);
        ck_assert_uint_eq(run.result->flops, reference.result->flops);
        assert_path_adds_up(&image, &settings, &trace, run.result->timing.cycles);
        machine_destroy(run.machine);
        trace_free(&trace);
    }
    machine_destroy(reference.machine);
    image_free(&image);
    buffer_free(&source);
}
