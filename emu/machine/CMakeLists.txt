chime_library(machine chime_sanitizer chime_timing chime_net chime_systolic)
file(GLOB loops CONFIGURE_DEPENDS */*.c)
target_sources(chime_machine PRIVATE ${loops})
# The inner loop is slower with its separate stores packed into SIMD registers, or with the jumps
# that end its handlers merged into one.
set_source_files_properties(${loops} PROPERTIES COMPILE_OPTIONS
  "-fno-tree-vectorize;$<$<C_COMPILER_ID:GNU>:--param=max-goto-duplication-insns=40>")
