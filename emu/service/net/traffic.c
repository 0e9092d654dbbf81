#include "emu/service/net/flow.h"

#include <stdatomic.h>

static OPTION(
    PATTERN, "pattern", 0, "P",
    "uniform (the default), transpose, hotspot, neighbour, tornado, complement or any permutation");
static OPTION(OFFERED_LOAD, "load", 0, "L[,L]...", "Offered load, in flits a node a cycle");
static OPTION(CYCLES, "cycles", 0, "C", "Cycles to simulate at each load (default: 10000)");

enum { USUAL_WORDS = 4, USUAL_CYCLES = 10000, MOST_LOADS = 1000 };
static const char USUAL_LOADS[] = "0.1,0.2,0.3,0.4,0.5,0.6,0.7,0.8,0.9,1";

static ExitStatus read_loads(Invocation *call, LoadCurve *curve) {
    const char *rest = option_value(call, OPTION_OFFERED_LOAD);
    for (rest = rest ? plain_text(call, rest) : USUAL_LOADS; rest;) {
        const char *text = NULL;
        split_at(call, rest, ',', &text, &rest);
        char *end = NULL;
        double load = strtod(text, &end);
        if (*end || !(load > 0 && load <= 1))
            return usage_error(
                call, "--load takes flits a node a cycle, above 0 and at most 1, not '%s'", text);
        if (curve->points.count == MOST_LOADS)
            return usage_error(call, "--load takes at most %d loads", MOST_LOADS);
        array_push(&curve->points, (TrafficPoint){load, NETWORK_INTERRUPTED});
    }
    return EXIT_DONE;
}

static ExitStatus read_pattern(Flow *flow, TrafficPattern *pattern) {
    const char *text = option_value(flow->call, OPTION_PATTERN);
    return require(flow->call, pattern_parse(text ? text : "uniform", &flow->topology, pattern,
                                             &flow->call->problem));
}

static ExitStatus read_request(Flow *flow, LoadCurve *curve) {
    Invocation *call = flow->call;
    Traffic *traffic = &curve->traffic;
    *traffic =
        (Traffic){&flow->topology, &call->settings, .words = USUAL_WORDS, .cycles = USUAL_CYCLES};
    TRY(read_pattern(flow, &traffic->pattern));
    TRY(read_loads(call, curve));
    TRY(flow_read_words(flow, &traffic->words));
    // One load makes no curve, so its picture is of the links.
    traffic->keeps_details = curve->points.count == 1;
    return option_integer(call, OPTION_CYCLES, 1, MOST_TRAFFIC_CYCLES, &traffic->cycles);
}

typedef struct {
    const volatile sig_atomic_t *interrupted;
    const Host *host;
    atomic_size_t cycles_done;
    size_t cycles;
} Watch;

static bool carry_on(void *context, int64_t cycles) {
    Watch *watch = context;
    size_t done = atomic_fetch_add(&watch->cycles_done, (size_t)cycles) + (size_t)cycles;
    host_progress(watch->host, "cycles", done, watch->cycles);
    return !*watch->interrupted;
}

// Loads usually rise, and the slowest points should start first.
static void run_point(void *context, size_t index) {
    LoadCurve *curve = context;
    TrafficPoint *point = array_last(&curve->points) - index;
    if (carry_on(curve->traffic.context, 0))
        *point = traffic_run(&curve->traffic, point->offered);
}

static void run_points(const Host *host, LoadCurve *curve) {
    Watch watch = {host_interrupt(host), host,
                   .cycles = curve->points.count * (size_t)curve->traffic.cycles};
    curve->traffic.carry_on = carry_on;
    curve->traffic.context = &watch;
    host_run_jobs(host, NULL, run_point, curve, curve->points.count);
    curve->traffic.carry_on = NULL;
    curve->traffic.context = NULL;
    host_progress(host, NULL, 0, 0);
}

static ExitStatus report_failure(Flow *flow, const TrafficPoint *point) {
    Report *report = &flow->call->report;
    if (point->status != NETWORK_INTERRUPTED)
        return flow_stuck(flow,
                          formatted(report, "%s at load %g, in cycle %s",
                                    flow_status_name(point->status), point->offered,
                                    whole(report, point->stopped_at)),
                          buffer_text(&point->trouble));
    diagnose_error(&flow->call->diagnostics, IN_REQUEST, "interrupted");
    return EXIT_STOPPED;
}

static ExitStatus draw(Flow *flow, const LoadCurve *curve) {
    if (curve->traffic.keeps_details)
        return DRAW(flow->call, OPTION_SVG, draw_topology, &flow->topology, NULL,
                    curve->points.items[0].link_flits, NULL);
    return DRAW(flow->call, OPTION_SVG, draw_traffic, curve);
}

static void free_curve(LoadCurve *curve) {
    array_each (point, &curve->points)
        traffic_point_free(point);
    array_free(&curve->points);
}

static ExitStatus run(Invocation *call) {
    FREED_BY(flow_free) Flow flow = {call};
    FREED_BY(free_curve) LoadCurve curve = {0};
    TRY(flow_open(&flow));
    TRY(read_request(&flow, &curve));
    curve.traffic.may_deadlock = flow_warn_of_deadlock(&flow);
    run_points(&call->host, &curve);
    if (wants_data(call))
        give_data(call, traffic_as_json(&curve));
    if (wants_text(call))
        traffic_as_text(&call->report, &curve);
    const TrafficPoint *failure = traffic_first_failure(&curve);
    ExitStatus outcome = failure ? report_failure(&flow, failure) : EXIT_DONE;
    TRY(draw(&flow, &curve));
    return outcome;
}

const Command net_traffic_command = {
    .name = "net traffic",
    .operand = "TOPOLOGY",
    .summary = "Measure latency and throughput under synthetic traffic",
    .example = "chime net traffic mesh:8x8 --pattern transpose --load 0.05,0.1,0.2 --words 4",
    .options = OPTIONS(MACHINE_OPTIONS, OPTION_WORDS, OPTION_PATTERN, OPTION_OFFERED_LOAD,
                       OPTION_CYCLES, OPTION_SVG, OPTION_LANGUAGE, OPTION_CSV),
    .run = run,
    OWN_HELP({OPTION_WORDS, "Words in a message (default: 4)"}),
    .tables = {"points"},
};
