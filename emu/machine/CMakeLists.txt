chime_library(machine chime_core chime_timing)
