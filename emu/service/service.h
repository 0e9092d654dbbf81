// What a command is given, and the steps that commands share. Read request.h first, then
// net/map.c, which is a whole command on one page.
//
// A command reads its options, computes once, and then presents that: as data if wants_data, and as
// text if wants_text, which may both hold. The forms themselves are emu/render's. It reaches files
// only through call->host and output_files.h.
#pragma once

#include "emu/analysis/experiment.h"
#include "emu/analysis/shard.h"
#include "emu/net/graph/topology.h"
#include "emu/render/json.h"
#include "emu/render/report.h"
#include "emu/service/request.h"
#include "isa/support/names.h"

#include <pthread.h>

// Takes a step, and returns its status from the present function unless that is EXIT_DONE.
#define TRY(step)                                                                                  \
    do {                                                                                           \
        ExitStatus tried = (step);                                                                 \
        if (tried)                                                                                 \
            return tried;                                                                          \
    } while (0)

// The options of more than one family, in options.c.
extern const OptionRow OPTION_MACHINE[], OPTION_SET[], OPTION_DEFINE[], OPTION_LENGTH[],
    OPTION_OUTPUT[], OPTION_LOAD[], OPTION_MAX_INSTRUCTIONS[], OPTION_FUNCTION[], OPTION_IODIR[],
    OPTION_SHARD[], OPTION_GRADEBOOK[], OPTION_FORCE[], OPTION_TEST[], OPTION_ASSIGNMENT[],
    OPTION_HTML[], OPTION_SVG[], OPTION_LANGUAGE[], OPTION_CSV[], OPTION_SCALARS[],
    OPTION_IN_REGISTERS[];

#define MACHINE_OPTIONS OPTION_MACHINE, OPTION_SET
#define TEST_OPTIONS OPTION_TEST, OPTION_ASSIGNMENT
#define SOURCE_OPTIONS                                                                             \
    MACHINE_OPTIONS, OPTION_DEFINE, OPTION_LENGTH, OPTION_SCALARS, OPTION_IN_REGISTERS

// For output_files.h.
typedef struct {
    pthread_mutex_t lock; // for the next two
    NameTable identities_read;
    Arena arena;
    NameTable places_written;
    Names written, removed;
    bool holds_report; // a file does, so it is not printed
} FileLedger;

// A request being served. Everything here is freed when it is closed.
struct Invocation {
    const Request *request;
    const Command *command;
    Names operands;      // the request's, or those that its options imply
    const char *operand; // the first of them
    Host host;
    Turn turn;
    bool has_begun;
    void *state; // the command's own, between turns

    json_t *data;
    Report report, picture;
    Buffer problem; // for `require`
    Diagnostics diagnostics;
    FileLedger ledger;

    // Filled by load_machine.
    Settings settings;
    Subject subject;
    MachineLine machine_line;  // the source's, if it counts
    const char *listed_preset; // that it names, or NULL
    // Filled by load_source or load_program.
    struct Assignment *assignment; // that --test is of, or NULL
    Experiment experiment;
    int64_t length; // or OWN_LENGTH
    Image image;
};

// options.c
const Names *option_values(const Invocation *call, Option option);
// The last value given, or NULL.
const char *option_value(const Invocation *call, Option option);
// Leaves `*value` alone if the option was not given.
ExitStatus option_integer(Invocation *call, Option option, int64_t low, int64_t high,
                          int64_t *value);
// The first of these OPTIONS that was given, spelled out, or NULL.
const char *first_given(Invocation *call, const Option *options);
// Sets the report's language from --lang.
ExitStatus choose_language(Invocation *call);
// Without --shard it is the whole. `merge_options` are refused with it.
ExitStatus read_shard(Invocation *call, const Option *merge_options, Shard *shard);
// A value that names no file, with full-width forms and typographic dashes as ASCII.
const char *plain_text(Invocation *call, const char *typed);
// Splits `text` at its first `separator`, in any width. Without one, `*right` is NULL.
void split_at(Invocation *call, const char *text, char separator, const char **left,
              const char **right);

// service.c
PRINTF_LIKE(2, 3) ExitStatus usage_error(Invocation *call, const char *format, ...);
// That the command needs `what`, with its example.
ExitStatus lacks(Invocation *call, const char *what);
// A usage error, in the words of call->problem, unless the step that was given that has succeeded.
ExitStatus require(Invocation *call, bool has_succeeded);
PRINTF_LIKE(3, 4)
ExitStatus input_error(Invocation *call, const char *path, const char *format, ...);
// An error in that file, unless reading it met no problem.
ExitStatus check_read(Invocation *call, const char *path, const char *problem);
bool wants_data(const Invocation *call);
bool wants_text(const Invocation *call);
// Takes over the result's data, and prints it if --json or --csv asks for that.
void give_data(Invocation *call, json_t *data);
// The same for data whose printing is left to the command.
void keep_data(Invocation *call, json_t *data);
// The data of a command whose program did not halt.
void give_stop(Invocation *call, RunStatus status);

// machine_choice.c
// What -m or the source names, or the default.
const char *machine_name(const Invocation *call);
ExitStatus load_machine(Invocation *call);
// After an error in a network: exit 2 for a faulty specification, and 1 for a faulty edge list.
ExitStatus network_error_status(const Invocation *call);
ExitStatus load_topology(Invocation *call, const char *spec, Topology *topology);

// inputs.c
// The machine, then the operand as a source that can be assembled again and again.
ExitStatus load_source(Invocation *call);
// The machine, then the operand, source or image, as call->image.
ExitStatus load_program(Invocation *call);
ExitStatus load_image(Invocation *call);
// Another source, with the same defines and limits.
ExitStatus load_second_source(Invocation *call, const char *path, Experiment *experiment);
ExitStatus trial_status(Invocation *call, TrialOutcome outcome);

// grade/test_option.c: for --test, the settings, subject and experiment, all but the source.
ExitStatus load_test(Invocation *call);
