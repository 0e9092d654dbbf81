file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(chime_systolic STATIC ${sources})
target_link_libraries(chime_systolic PUBLIC chime_config)
