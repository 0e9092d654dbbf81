chime_library(core chime_isa)
file(GLOB sets CONFIGURE_DEPENDS */*.c)
target_sources(chime_core PRIVATE ${sets})
if(NOT CHIME_SANITIZE)
  set_source_files_properties(kernels.c movers.c real_loops.c nyu/nyu.c dlxv/vector.c PROPERTIES
                              COMPILE_OPTIONS "-O3;-fno-trapping-math")
endif()
target_compile_definitions(chime_core PRIVATE KERNEL_SET=portable_kernels MOVERS=portable_movers
                                              REAL_LOOPS=portable_real_loops)

function(compile_element_loops name)
  add_library(chime_${name}_kernels OBJECT kernels.c movers.c real_loops.c)
  target_compile_options(chime_${name}_kernels PRIVATE ${ARGN})
  target_compile_definitions(chime_${name}_kernels PRIVATE KERNEL_SET=${name}_kernels
                                                           MOVERS=${name}_movers
                                                           REAL_LOOPS=${name}_real_loops)
  target_sources(chime_core PRIVATE $<TARGET_OBJECTS:chime_${name}_kernels>)
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  compile_element_loops(avx2 -mavx2 -mfma)
  compile_element_loops(avx512 -mavx512f -mavx512dq -mavx512vl -mavx512bw -mfma
                        -mprefer-vector-width=512)
  set_source_files_properties(kernel_choice.c PROPERTIES COMPILE_DEFINITIONS HAVE_X86_KERNELS)
endif()
