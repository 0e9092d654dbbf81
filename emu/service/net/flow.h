// The steps shared by the commands that send messages through a network. Each command is a file
// here, named in commands.c; map.c is the simplest.
#pragma once

#include "emu/render/net/reports.h"
#include "emu/service/output_files.h"

extern const OptionRow OPTION_WORDS[], OPTION_METHOD[];

enum { USUAL_MESSAGE_WORDS = 16, MOST_MESSAGE_WORDS = 1000000 };

typedef struct {
    Invocation *call;
    Topology topology;
    Network *network;
    Route route; // for the command's own use
} Flow;

// Loads the machine, and the first operand as an idle network.
ExitStatus flow_open(Flow *flow);
void flow_free(Flow *flow);
ExitStatus flow_read_node(Flow *flow, size_t operand, uint32_t *node);
// Leaves `*words` alone without --words.
ExitStatus flow_read_words(Flow *flow, uint32_t *words);
// Finds `text` among the words that `what` may be.
ExitStatus flow_read_choice(Flow *flow, const char *what, const char *text,
                            const char *const *words, size_t count, size_t *choice);
// Refuses work that would take hours.
ExitStatus flow_check_size(Flow *flow, double flit_hops);

// Whether the network can deadlock. If so, a warning is given at once, ahead of a long run.
bool flow_warn_of_deadlock(Flow *flow);
// An error that ends with network_trouble's lines. Returns EXIT_STOPPED.
ExitStatus flow_stuck(Flow *flow, const char *headline, const char *trouble);
// A result with the "status" of the flow's own network. If that is stuck, the result also has the
// "trouble", and there is such an error.
json_t *flow_outcome(Flow *flow, NetworkState state);
