# The presets are built in, the default first.
set(entries "")
foreach(name pipeline textbook chimes cray1 patt mit memory nyu)
  set(path ${PROJECT_SOURCE_DIR}/programs/machines/${name}.yaml)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "    {\"${name}\", \"${bytes}\"},\n")
endforeach()
set(generated ${PROJECT_BINARY_DIR}/generated/presets.c)
file(CONFIGURE OUTPUT ${generated} @ONLY CONTENT [[
#include "emu/config/machine_file.h"
const Preset presets[] = {
@entries@};
const size_t preset_count = COUNT_OF(presets);
]])

chime_library(config chime_isa PkgConfig::YAML)
target_sources(chime_config PRIVATE ${generated})

include(${PROJECT_SOURCE_DIR}/emu/systolic/space/networks.cmake)
