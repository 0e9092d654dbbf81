// Machine files, and the presets, which are machine files built into the program.
#pragma once

#include "emu/config/settings.h"
#include "emu/formats/yaml_tree.h"
#include "isa/support/host.h"

enum { MACHINE_FORMAT = 1 };

typedef struct {
    const char *name;
    const char *text;
} Preset;

// Generated from programs/machines/. The default machine comes first.
extern const Preset presets[];
extern const size_t preset_count;

// Names ignore letter case. On failure `problem` lists the presets.
const Preset *preset_find(const char *name, Buffer *problem);
Settings preset_settings(const Preset *preset);

typedef enum { MACHINE_FOUND, MACHINE_UNKNOWN, MACHINE_FAULTY } MachineSearch;

// A preset, or else a machine file. `from` is the file that names it, or NULL. `problem` explains
// an unknown name, and the diagnostics a faulty file.
MachineSearch machine_find(const char *name, const char *from, const Host *host, Settings *settings,
                           Buffer *problem, Diagnostics *diagnostics);

bool machine_file_parse(const char *path, const char *text, Settings *settings,
                        Diagnostics *diagnostics);
bool machine_file_read(const char *path, const Host *host, Settings *settings,
                       Diagnostics *diagnostics);
// Applies a map of nested or dotted settings, such as one inside another file. In both, the FILE
// of `edges:FILE` is looked for beside the YAML file first.
void machine_file_apply(const YamlNode *map, const Host *host, Settings *settings,
                        Diagnostics *diagnostics);
// Writes every setting with its meaning, as a file that machine_file_parse accepts.
void machine_file_write(const Settings *settings, Buffer *out);
