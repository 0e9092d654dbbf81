add_executable(riscv_generate generate.c values.c)
target_link_libraries(riscv_generate PRIVATE chime_isa)
