// What the `net` commands show. Read this first: each part below is a command, whose text and JSON
// are in its _report.c and whose drawing is in its _picture.c. The words are in net.def.
#pragma once

#include "emu/net/graph/figures.h"
#include "emu/net/graph/switch_plan.h"
#include "emu/net/workloads/collective.h"
#include "emu/net/workloads/multicast.h"
#include "emu/net/workloads/traffic.h"
#include "emu/net/workloads/transfer.h"
#include "emu/render/json.h"
#include "emu/render/table.h"

// What they share, in flow_report.c and topology_picture.c.
enum { WRAP_COLUMN = 80 };
// A node's number, "switch STAGE.ROW" or "bus B".
const char *flow_vertex_name(Report *report, const Topology *topology, uint32_t vertex);
// The names of its two ends, with `arrow` between them.
const char *flow_link_name(Report *report, const Topology *topology, uint32_t link,
                           const char *arrow);
// With as many digits as any of so many nodes needs.
const char *node_in_binary(Report *report, uint32_t node, uint32_t node_count);
// The switching and its times, as in "wormhole, ts 10, tw 1, th 1".
const char *flow_facts(Report *report, const Settings *settings);
// A word's time on a link, as a formula writes it: "tw", or "tw·slots" for circuits.
const char *flow_word_time(Report *report, const Settings *settings, bool in_letters);
// Of how a run ended: "done" for NETWORK_IDLE.
const char *flow_status_name(NetworkState state);
// A string for each line of network_trouble's text.
void flow_put_trouble(json_t *object, const char *trouble);
// Adds a link's "from" and "to", and a count.
void flow_push_link(json_t *array, const Topology *topology, uint32_t link, const char *key,
                    uint64_t count);
// The links of `arrows` stand out, and `link_flits` has a count for each link. The nodes of `group`
// are marked, or else those on the arrows. Any of the three may be NULL. A network too large to
// read gets a note in place of the drawing.
void draw_topology(Report *report, const Topology *topology, const Route *arrows,
                   const uint64_t *link_flits, const MulticastGroup *group);

// net info
void figures_as_text(Report *report, const Topology *topology, const TopologyFigures *figures);
json_t *figures_as_json(const Topology *topology, const TopologyFigures *figures);
void outlook_as_text(Report *report, const Topology *topology, const Outlook *outlook);
void outlook_put(json_t *object, const Topology *topology, const Outlook *outlook);

// net map and net permute. `name` is the permutation as it was typed.
void map_as_text(Report *report, const char *name, const Permutation *permutation);
json_t *map_as_json(Report *report, const char *name, const Permutation *permutation);
// Whether it passes, and in how many rounds, as a sentence.
const char *switch_plan_verdict(Report *report, const SwitchPlan *plan);
void switch_plan_as_text(Report *report, const char *name, const SwitchPlan *plan);
json_t *switch_plan_as_json(Report *report, const SwitchPlan *plan);
void draw_switch_plan(Report *report, const char *name, const SwitchPlan *plan);

// net route
void route_as_text(Report *report, const Topology *topology, uint32_t source, const Route *route);
// Only its vertices, indented and wrapped.
void route_print_path(Report *report, const Topology *topology, uint32_t source,
                      const Route *route);
// "path" and "links".
void route_put_path(json_t *object, const Topology *topology, uint32_t source, const Route *route);

// net send: the time of a message that has arrived, beside the textbook's.
void send_as_text(Report *report, const Transfer *sent);
json_t *send_as_json(Report *report, const Transfer *sent);
// The space-time diagram: when each link of the route is in use.
void draw_send(Report *report, const Transfer *sent);
// "16 words from 0 to 15".
const char *send_heading(Report *report, const Transfer *sent);
// In letters, then in numbers, then its value.
const char *send_formula(Report *report, const Transfer *sent);
// Why the simulated time is not the formula's, or NULL.
const char *send_discrepancy(Report *report, const Transfer *sent);

// net collective: the steps that have run, and their time beside the textbook's.
void collective_as_text(Report *report, const Collective *collective, const Settings *settings);
void collective_put(Report *report, const Collective *collective, const Settings *settings,
                    json_t *object);

// net multicast: one method's links, and its cost beside the other methods'.
typedef struct {
    const Topology *topology;
    const MulticastGroup *group;
    const Settings *settings;
    uint32_t words;
    MulticastMethod chosen;
    Multicast plans[MULTICAST_METHODS];
} MulticastComparison;

void multicast_as_text(Report *report, const MulticastComparison *comparison);
json_t *multicast_as_json(const MulticastComparison *comparison);

// net traffic: latency and throughput at each offered load.
typedef struct {
    Traffic traffic;
    ARRAY(TrafficPoint) points;
} LoadCurve;

void traffic_as_text(Report *report, const LoadCurve *curve);
json_t *traffic_as_json(const LoadCurve *curve);
// Latency against load, beside accepted against offered load.
void draw_traffic(Report *report, const LoadCurve *curve);
// The first point that did not finish, with a deadlock or livelock before any other; or NULL.
const TrafficPoint *traffic_first_failure(const LoadCurve *curve);
// The message's size and the length of the run.
const char *traffic_facts(Report *report, const Traffic *traffic);
