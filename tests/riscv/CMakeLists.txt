add_executable(riscv_generate generate.c values.c)
target_link_libraries(riscv_generate PRIVATE chime_isa)
add_executable(riscv_spellings spellings.c)
target_link_libraries(riscv_spellings PRIVATE chime_isa)

# clang compiles these for RISC-V. Here they only get the linter.
file(GLOB kernels CONFIGURE_DEPENDS c/*.c ${PROJECT_SOURCE_DIR}/programs/riscv/*.c)
add_library(riscv_kernels OBJECT EXCLUDE_FROM_ALL ${kernels})
