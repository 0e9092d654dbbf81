// The steps that the `conv` commands share.
#include "emu/service/systolic/commands.h"

#include <string.h>

ExitStatus check_layer_again(Invocation *call, const NamedLayer *entry, const char *flag) {
    Buffer problem = {0};
    if (layer_is_valid(&entry->layer, &problem))
        return EXIT_DONE;
    diagnose_error(&call->diagnostics, (Place){call->operand, entry->line}, "with %s, %s", flag,
                   report_keep(&call->report, &problem));
    return EXIT_INPUT;
}

bool is_named_depthwise(const NamedLayer *entry) {
    return strstr(entry->name, "DP") && entry->layer.groups == 1 && entry->layer.nif > 1;
}

void warn_of_depthwise_names(Invocation *call, const LayerList *list) {
    array_each (entry, &list->layers)
        if (is_named_depthwise(entry) && entry->layer.nof == 1)
            diagnose_warning(
                &call->diagnostics, (Place){call->operand, entry->line},
                "DP in a name means depthwise only under --scalesim; otherwise give Groups");
}

void warn_of_idle_drain(Invocation *call) {
    if (!call->settings.conv_drain && call->settings.conv_dataflow != DATAFLOW_OS)
        diagnose_warning(&call->diagnostics, IN_REQUEST,
                         "conv.drain has no effect without conv.dataflow=os");
}

ExitStatus finish_metered(Invocation *call, const Meter *meter) {
    host_progress(&call->host, NULL, 0, 0);
    if (!meter_is_stopped(meter))
        return EXIT_DONE;
    diagnose_error(&call->diagnostics, IN_REQUEST, "interrupted");
    return EXIT_STOPPED;
}

ExitStatus load_layers(Invocation *call, LayerList *list) {
    TRY(load_machine(call));
    TRY(require(call, conv_settings_are_valid(&call->settings, &call->problem)));
    if (!layer_list_load(call->operand, &call->host, list, &call->diagnostics))
        return EXIT_INPUT;
    array_each (entry, &list->layers) {
        TRY(option_integer(call, OPTION_BATCH, 1, LARGEST_LOOP, &entry->layer.batch));
        TRY(check_layer_again(call, entry, "--batch"));
    }
    return EXIT_DONE;
}

ExitStatus require_exact(Invocation *call, const LayerCost *total) {
    if (cost_is_exact(total))
        return EXIT_DONE;
    return input_error(call, call->operand, "the layers are too large: a count passes 2^60");
}
