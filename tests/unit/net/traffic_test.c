#include "emu/net/workloads/traffic.h"
#include "tests/support/harness.h"

typedef struct {
    Topology topology;
    Settings settings;
    Traffic traffic;
} Bench;

static void set_up(Bench *bench, const char *spec, const char *pattern, const char *machine) {
    *bench = (Bench){.settings = machine_named(machine)};
    Diagnostics diagnostics = {0};
    ck_assert(topology_build(spec, NULL, &bench->topology, &diagnostics));
    diagnostics_free(&diagnostics);
    bench->traffic = (Traffic){&bench->topology, &bench->settings, .words = 4, .cycles = 5000};
    Buffer problem = {0};
    bool parsed = pattern_parse(pattern, &bench->topology, &bench->traffic.pattern, &problem);
    ck_assert_msg(parsed, "%s", problem.data);
}

// Only the point's figures remain.
static TrafficPoint finish(Bench *bench, double load) {
    TrafficPoint point = traffic_run(&bench->traffic, load);
    buffer_free(&point.trouble);
    topology_free(&bench->topology);
    return point;
}

static TrafficPoint point_of(const char *spec, const char *pattern, const char *machine,
                             double load) {
    Bench bench;
    set_up(&bench, spec, pattern, machine);
    return finish(&bench, load);
}

static const struct {
    const char *spec, *pattern;
    uint32_t source, destination;
} fixed_patterns[] = {
    {"mesh:4x4", "transpose", 7, 13}, {"hypercube:4", "transpose", 1, 4},
    {"mesh:4x3", "neighbour", 5, 6},  {"mesh:4x3", "neighbor", 7, 4},
    {"star:5", "neighbour", 4, 0},    {"omega:8", "cube0(shuffle)", 5, 2},
    {"ring:8", "tornado", 6, 1},      {"torus:5x4", "tornado", 19, 1},
    {"mesh:4x4", "complement", 6, 9}, {"ring:8", "(0 3 6)", 6, 0},
    {"ring:8", "5:3", 5, 3},
};

TEST_EACH(patterns_pick_their_destination, COUNT_OF(fixed_patterns)) {
    Bench bench;
    set_up(&bench, fixed_patterns[_i].spec, fixed_patterns[_i].pattern, "pipeline");
    Random random = {0};
    ck_assert_uint_eq(
        pattern_destination(&bench.traffic.pattern, fixed_patterns[_i].source, &random),
        fixed_patterns[_i].destination);
    topology_free(&bench.topology);
}

TEST(hotspot_adds_a_tenth_to_uniform) {
    Bench bench;
    set_up(&bench, "ring:10", "hotspot", "pipeline");
    Random random = {1};
    int hits[10] = {0};
    for (int i = 0; i < 10000; i++)
        hits[pattern_destination(&bench.traffic.pattern, 3, &random)]++;
    for (int node = 0; node < 10; node++)
        ck_assert_double_eq_tol(hits[node],
                                node == 3 ? 0
                                : node    ? 1000
                                          : 2000,
                                node == 3 ? 1 : 150);
    topology_free(&bench.topology);
}

// Set-up is far longer than the run, and must not pass for a queue.
TEST(light_load_has_the_idle_latency) {
    TrafficPoint point =
        point_of("ring:8", "pm2+1", "pipeline net.ts=9000 net.tr=5 net.th=3", 0.005);
    ck_assert_double_eq_tol(point.all.latency, 9000 + 4 + 3 * 2 + 5, 0.5);
    ck_assert(!point.saturated);
}

// One link serves each source, so it is a queue with Bernoulli arrivals and a fixed service of 5.
TEST(latency_includes_the_wait_at_the_source) {
    Bench bench;
    set_up(&bench, "ring:8", "neighbour", "pipeline net.ts=0");
    bench.traffic.cycles = 40000;
    TrafficPoint point = finish(&bench, 0.6);
    ck_assert_double_eq_tol(point.all.latency, 5 + 0.6 * (5 - 1) / (2 * (1 - 0.6)), 0.4);
    ck_assert_double_eq_tol(point.all.accepted, 0.6, 0.015);
    ck_assert(!point.saturated);
}

static const char *const policies[] = {"pipeline net.conflict=block",
                                       "pipeline net.conflict=buffer"};

// Two flows share each of the middle links, so each can have half a flit a cycle.
TEST_EACH(saturates_only_past_capacity, COUNT_OF(policies)) {
    ck_assert(!point_of("linear:8", "reverse", policies[_i], 0.25).saturated);
    TrafficPoint point = point_of("linear:8", "reverse", policies[_i], 0.7);
    ck_assert_int_eq(point.status, NETWORK_IDLE);
    ck_assert(point.saturated);
    ck_assert_double_lt(point.all.accepted, 0.65);
}

TEST(the_seed_decides_the_run) {
    TrafficPoint first = point_of("mesh:3x3", "uniform", "pipeline net.seed=7", 0.2);
    TrafficPoint again = point_of("mesh:3x3", "uniform", "pipeline net.seed=7", 0.2);
    TrafficPoint other = point_of("mesh:3x3", "uniform", "pipeline net.seed=8", 0.2);
    ck_assert_uint_eq(first.flit_hops, again.flit_hops);
    ck_assert_double_eq(first.all.latency, again.all.latency);
    ck_assert_uint_ne(first.flit_hops, other.flit_hops);
}

TEST(deadlock_is_not_saturation) {
    Bench bench;
    set_up(&bench, "torus:8x4", "uniform", "pipeline net.vcs=1 net.buffer=1");
    bench.traffic.may_deadlock = true;
    TrafficPoint point = finish(&bench, 0.9);
    ck_assert_int_eq(point.status, NETWORK_DEADLOCK);
    ck_assert(!point.saturated);
}

static bool stop_at_a_thousand(void *context, int64_t cycles) {
    int64_t *done = context;
    *done += cycles;
    return *done < 1000;
}

TEST(a_run_can_be_stopped) {
    Bench bench;
    set_up(&bench, "mesh:4x4", "uniform", "pipeline");
    int64_t done = 0;
    bench.traffic.cycles = MOST_TRAFFIC_CYCLES;
    bench.traffic.carry_on = stop_at_a_thousand;
    bench.traffic.context = &done;
    ck_assert_int_eq(finish(&bench, 1).status, NETWORK_INTERRUPTED);
    ck_assert_int_lt(done, 2000);
}

// Both keep the bus busy, so their queues are equally long in all.
TEST(starving_nodes_does_not_lower_the_mean_latency) {
    TrafficPoint unfair = point_of("bus:8", "uniform", "pipeline net.arbiter=static", 0.5);
    TrafficPoint fair = point_of("bus:8", "uniform", "pipeline net.arbiter=fifo", 0.5);
    ck_assert_double_ge(unfair.all.latency, 0.9 * fair.all.latency);
    ck_assert_uint_gt(unfair.all.undelivered, unfair.all.messages);
    ck_assert_double_eq(unfair.least_accepted, 0);
    ck_assert_double_lt(unfair.fairness, 0.4);
    ck_assert_double_gt(fair.fairness, 0.99);
}

TEST(silent_nodes_do_not_count_against_fairness) {
    TrafficPoint point = point_of("ring:8", "0:2", "pipeline", 0.5);
    ck_assert_double_eq(point.fairness, 1);
    ck_assert_double_eq_tol(point.busiest_link, 0.5, 0.06);
    ck_assert_double_eq_tol(point.all.accepted * 8, point.most_accepted, 1e-9);
}

static const char *const richer[][3] = {
    {"mesh:4x4", "pipeline net.vcs=1 net.buffer=4", "pipeline net.vcs=1 net.buffer=64"},
    {"mesh:4x4", "pipeline net.vcs=1", "pipeline net.vcs=4"},
    {"torus:4x4", "pipeline net.vcs=4", "pipeline net.vcs=16 net.buffer=16"},
};

TEST_EACH(deeper_and_more_channels_accept_more, COUNT_OF(richer)) {
    TrafficPoint few = point_of(richer[_i][0], "uniform", richer[_i][1], 1);
    TrafficPoint many = point_of(richer[_i][0], "uniform", richer[_i][2], 1);
    ck_assert_double_gt(many.all.accepted, 1.03 * few.all.accepted);
}
