option(CHIME_FUZZ "Build the libFuzzer program; tests/fuzz/run sets this" OFF)

# Apple's linker has no --wrap.
if(APPLE)
  return()
endif()

file(GLOB targets CONFIGURE_DEPENDS targets/*.c)
add_library(fuzz_targets OBJECT ${targets} fuzz.c files.c brief_runs.c images.c settings.c
                                ../property/generate/generate.c)
target_link_libraries(fuzz_targets PUBLIC chime_all)
target_link_options(fuzz_targets PUBLIC LINKER:--wrap=machine_create)

# Compiled in every build, so that it gets the warnings and the linter.
add_library(fuzz_entry OBJECT libfuzzer.c)
if(CHIME_FUZZ)
  add_executable(fuzz $<TARGET_OBJECTS:fuzz_entry>)
  target_link_libraries(fuzz PRIVATE fuzz_targets)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()

add_executable(fuzz_replay replay.c)
target_link_libraries(fuzz_replay PRIVATE fuzz_targets)
foreach(target ${targets})
  get_filename_component(name ${target} NAME_WE)
  file(GLOB inputs CONFIGURE_DEPENDS inputs/${name}/*)
  add_test(NAME fuzz/${name} COMMAND fuzz_replay ${name} ${inputs})
endforeach()
