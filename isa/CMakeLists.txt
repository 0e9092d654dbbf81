add_subdirectory(support)
chime_library(isa chime_support)
