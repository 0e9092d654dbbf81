add_executable(riscv_generate generate.c values.c)
target_link_libraries(riscv_generate PRIVATE chime_isa)
add_executable(riscv_spellings spellings.c)
target_link_libraries(riscv_spellings PRIVATE chime_isa)
