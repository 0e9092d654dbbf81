chime_library(timing chime_config)
if(NOT CHIME_SANITIZE)
  set_source_files_properties(banks.c bit_times.c footprint.c packed.c PROPERTIES COMPILE_OPTIONS "-O3")
endif()
