pkg_check_modules(EDIT REQUIRED IMPORTED_TARGET libedit)

# The commands are apart from main.c, so that tools/generate can read their tables.
file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(chime_commands OBJECT ${sources})
target_link_libraries(chime_commands PUBLIC chime_all PkgConfig::EDIT ${CMAKE_DL_LIBS})
file(RELATIVE_PATH examples ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/chime)
target_compile_definitions(chime_commands PUBLIC CHIME_VERSION="${PROJECT_VERSION}"
                                          PRIVATE DATA_FROM_PROGRAM="${examples}")

add_executable(chime main.c)
target_link_libraries(chime PRIVATE chime_commands)
set_target_properties(chime PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
