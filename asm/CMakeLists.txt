find_package(FLEX 2.6 REQUIRED)
find_package(BISON 3.6 REQUIRED)

set(generated ${PROJECT_BINARY_DIR}/generated/asm/expr)
file(MAKE_DIRECTORY ${generated})
bison_target(parser expr/parser.y ${generated}/parser.c DEFINES_FILE ${generated}/parser.h
             COMPILE_FLAGS -Wall)
flex_target(lexer expr/lexer.l ${generated}/lexer.c)
add_flex_bison_dependency(lexer parser)
set_source_files_properties(${generated}/parser.c ${generated}/lexer.c PROPERTIES COMPILE_OPTIONS -w)

chime_library(asm chime_isa)
file(GLOB parts CONFIGURE_DEPENDS */*.c dlxv/notations/*.c riscv/fragment/*.c)
target_sources(chime_asm PRIVATE ${parts} ${BISON_parser_OUTPUTS} ${FLEX_lexer_OUTPUTS})
include(loops/sources.cmake)

file(GLOB members CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/riscv riscv/library/*.s)
embed_files(riscv_library.inc asm/riscv/* ${members})
