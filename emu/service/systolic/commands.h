// What the commands for the systolic arrays share. Each is a file here, named in commands.c.
#pragma once

#include "emu/service/service.h"
#include "emu/systolic/meter.h"
#include "emu/systolic/space/cost.h"
#include "emu/systolic/space/network.h"

extern const OptionRow OPTION_MULTIPLIERS[], OPTION_BATCH[];

// The item at `position`, from 1, of an option that lists numbers.
ExitStatus read_listed_number(Invocation *call, const char *flag, uint32_t position,
                              const char *text, double *value);

// conv.c has the steps of the `conv` commands.
// The language, the machine, then the operand with its --batch. The caller frees the list, whatever
// the status.
ExitStatus load_layers(Invocation *call, LayerList *list);
// After the layer was changed, for the reason that `flag` gives.
ExitStatus check_layer_again(Invocation *call, const NamedLayer *entry, const char *flag);
// Whether only its name, by SCALE-Sim's rule, says that the layer is depthwise.
bool is_named_depthwise(const NamedLayer *entry);
void warn_of_depthwise_names(Invocation *call, const LayerList *list);
void warn_of_idle_drain(Invocation *call);
// Takes the progress away, and fails if the work was stopped.
ExitStatus finish_metered(Invocation *call, const Meter *meter);
ExitStatus require_exact(Invocation *call, const LayerCost *total);
