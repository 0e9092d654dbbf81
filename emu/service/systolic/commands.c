#include "emu/service/systolic/commands.h"

#include "isa/support/text.h"

#include <errno.h>
#include <math.h>

OPTION(MULTIPLIERS, "multipliers", 0, "P", "Find the best unrolling for this many multipliers");
OPTION(BATCH, "batch", 0, "N", "Run this many images through every layer");

extern const Command systolic_command, conv_layers_command, conv_tile_command, conv_product_command;
const Command *const systolic_commands[] = {&systolic_command, &conv_layers_command,
                                            &conv_tile_command, &conv_product_command, NULL};

ExitStatus read_listed_number(Invocation *call, const char *flag, uint32_t position,
                              const char *text, double *value) {
    char *end = NULL;
    errno = 0;
    *value = strtod(text, &end);
    if (end == text || end[strspn(end, " ")])
        return usage_error(call, "%s takes numbers separated by commas, and item %u is '%s'", flag,
                           position, text);
    if (errno && isinf(*value))
        return usage_error(call, "'%s' in %s is too large for a double", text, flag);
    return EXIT_DONE;
}
