#include "tests/property/debug/debug_cases.h"

#include "emu/host/file.h"
#include "tests/support/harness.h"

enum { MOST_INSTRUCTIONS = 400, HASHED_BYTES = 0x2400 };

static const char *const examples[] = {
    "network/allgather.s", "network/allreduce.s",       "network/cannon.s",
    "network/deadlock.s",  "network/histogram.s",       "network/jacobi.s",
    "network/sum.s",       "network/transpose.s",       "network/histogram.s",
    "convolution/cnn.s",   "convolution/fir-offload.s", "convolution/image-offload.s"};

static uint64_t mixed(uint64_t hash, const void *bytes, size_t size) {
    for (size_t at = 0; at < size; at += 8) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + at, size - at < 8 ? size - at : 8);
        hash = ((hash << 5 | hash >> 59) ^ word) * 0x9e3779b97f4a7c15U;
    }
    return hash;
}

static uint64_t mixed_thread(uint64_t hash, const Node *node) {
    if (!node)
        return hash;
    const Core *core = &node->core;
    const uint64_t counts[] = {node->next, node->executed, core->flops,
                               (uint64_t)timing_now(&node->timing),
                               (uint64_t)finishing_cycle(node)};
    hash = mixed(mixed(hash, counts, sizeof counts), core->dlxv.scalars, sizeof core->dlxv.scalars);
    for (size_t id = REGISTER_V0; id <= REGISTER_VM; id++)
        hash = mixed(hash, core->dlxv.vectors[id], core->mvl * sizeof(uint64_t));
    return hash;
}

uint64_t fingerprint(Machine *machine) {
    uint64_t hash = machine_diagnostics(machine)->list.count + (machine_result(machine) ? 1000 : 0);
    for (uint32_t id = 0; id < machine_node_count(machine); id++) {
        const Core *storage = machine_storage(machine, id);
        const uint8_t *page = memory_page(&storage->memory, 0);
        hash = mixed(hash + storage->memory.committed, page, page ? HASHED_BYTES : 0);
        hash = mixed(hash, storage->output.data, storage->output.length);
        hash = mixed_thread(hash, machine_thread(machine, (Thread){id, false}));
        hash = mixed_thread(hash, machine_thread(machine, (Thread){id, true}));
    }
    return hash;
}

static void choose_network(Random *random, Settings *settings) {
    static const char *const topologies[] = {"ring:4",  "uniring:4", "mesh:2x2", "torus:3x3",
                                             "omega:4", "bus:4",     "star:4",   "tree:4"};
    Buffer problem = {0};
    ck_assert(settings_set(settings, "net.topology", PICK(random, topologies), &problem));
    settings->net_switching = random_between(random, SWITCHING_STORE_FORWARD, SWITCHING_CIRCUIT);
    settings->net_conflict = random_between(random, CONFLICT_BLOCK, CONFLICT_DETOUR);
    settings->net_vcs = random_between(random, 1, 2);
    settings->net_ts = random_between(random, 0, 12);
    settings->net_packet = random_between(random, 0, 3);
    settings->net_buffer = random_between(random, 1, 4);
}

static void choose_example(Case *test, const char *name) {
    Buffer path = {0};
    Buffer text = {0};
    buffer_printf(&path, "%s/programs/%s", SOURCE_ROOT, name);
    ck_assert(!host_read_text(real_host(), path.data, &text));
    test->settings = random_machine(&test->random, 64);
    if (!strstr(name, "offload"))
        choose_network(&test->random, &test->settings);
    test->image = assembled(path.data, text.data, &test->settings, OWN_LENGTH);
    buffer_free(&path);
    buffer_free(&text);
}

static void choose_program(Case *test, int seed) {
    Random *random = &test->random;
    if (seed % 4 == 3) {
        choose_example(test, examples[(size_t)seed / 4 % COUNT_OF(examples)]);
        return;
    }
    int64_t mvl = random_between(random, 1, MOST_MVL);
    test->settings = one_in(random, 2) ? machine_named("pipeline") : random_machine(random, mvl);
    test->settings.mvl = mvl;
    if (seed % 4) {
        test->image = random_program_image(random, &test->settings);
        return;
    }
    Buffer source = {0};
    random_fragment(random, &source);
    test->image = assembled("fragment.s", source.data, &test->settings, 3 * mvl - 1);
    buffer_free(&source);
}

Machine *case_machine(const Case *test, RunOptions options) {
    options.max_instructions = MOST_INSTRUCTIONS;
    return machine_create(&test->image, &test->settings, &options);
}

static void note_store(void *context, uint32_t node, uint32_t instruction, uint64_t address,
                       uint64_t size) {
    (void)instruction;
    Case *test = context;
    if (!node && (test->watched.id != IN_MEMORY || one_in(&test->random, 3)))
        test->watched = (Location){IN_MEMORY, ITEM_INT64, (address + size - 1) / 8 * 8, 1};
}

static void choose_watched(Case *test) {
    Random *random = &test->random;
    size_t index = (size_t)random_between(random, 0, (int64_t)test->image.code.count - 1);
    Register id = image_describe(&test->image, index).written;
    id = id == REGISTER_SINK ? REGISTER_VM : id;
    int64_t last = register_has_elements(id) ? test->settings.mvl - 1 : 0;
    test->watched = (Location){id, ITEM_INT64, (uint64_t)random_between(random, 0, last), 1};
    if (!one_in(random, 3))
        return;
    Machine *machine =
        case_machine(test, (RunOptions){.store_listener = note_store, .store_context = test});
    machine_run(machine);
    machine_destroy(machine);
}

void case_record(Case *test) {
    const History *history = &test->debugger.history;
    Cursor cursor = {case_machine(test, (RunOptions){0})};
    Machine *machine = cursor.machine;
    machine_start(machine);
    for (test->sights.count = 0;; cursor.position++) {
        Thread thread = machine_running(machine);
        array_push(&test->sights,
                   (Sight){fingerprint(machine), thread, machine_thread(machine, thread)->next,
                           at_instruction(history, &cursor),
                           location_read((Scope){machine}, test->watched, 0)});
        const Change *change = history_change_at(history, cursor.position);
        if (machine_result(machine))
            break;
        if (change)
            location_write((Scope){machine, change->at.thread}, change->location, change->bits);
        else
            machine_advance(machine, 1, NULL);
    }
    machine_destroy(machine);
}

Case *case_create(int seed) {
    Case *test = allocate(1, sizeof *test);
    test->random = (Random){(uint64_t)seed};
    choose_program(test, seed);
    choose_watched(test);
    HistoryLimits limits = {.checkpoints = (size_t)random_between(&test->random, 2, 8),
                            .bytes = 1 << 20,
                            .least_effort = (uint64_t)random_between(&test->random, 100, 2000)};
    debugger_start(&test->debugger, &test->image, case_machine(test, (RunOptions){0}), limits,
                   NULL);
    case_record(test);
    return test;
}

void case_free(Case *test) {
    debugger_free(&test->debugger);
    array_free(&test->sights);
    image_free(&test->image);
    free(test);
}
