// The parts of tools/templates/ that come from the program's own tables.
#pragma once

#include "emu/service/request.h"

#include <string.h>

// man_page.c
void man_commands(Buffer *out);
void man_common_flags(Buffer *out);
void man_presets(Buffer *out);
void man_settings(Buffer *out);

// completion.c
void bash_tables(Buffer *out);

// grammars.c
void textmate_vector_mnemonics(Buffer *out);
void textmate_scalar_mnemonics(Buffer *out);
void vim_vector_mnemonics(Buffer *out);
void vim_telltale_mnemonics(Buffer *out);
void vim_scalar_mnemonics(Buffer *out);
void directive_names(Buffer *out);
