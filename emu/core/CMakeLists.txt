chime_library(core chime_isa)
if(NOT CHIME_SANITIZE)
  set_source_files_properties(kernels.c nyu.c vector.c PROPERTIES COMPILE_OPTIONS
                              "-O3;-fno-trapping-math")
endif()
target_compile_definitions(chime_core PRIVATE KERNEL_SET=portable_kernels)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_library(chime_avx2_kernels OBJECT kernels.c)
  target_compile_options(chime_avx2_kernels PRIVATE -mavx2)
  target_compile_definitions(chime_avx2_kernels PRIVATE KERNEL_SET=avx2_kernels)
  target_sources(chime_core PRIVATE $<TARGET_OBJECTS:chime_avx2_kernels>)
  target_compile_definitions(chime_core PRIVATE HAVE_AVX2_KERNELS)
endif()
