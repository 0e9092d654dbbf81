add_test(NAME limits/writing COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/writing $<TARGET_FILE:chime>)
add_test(NAME limits/interrupts COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/interrupts $<TARGET_FILE:chime>)
# AddressSanitizer cannot start under a cap on memory.
if(NOT CHIME_SANITIZE)
  add_test(NAME limits/refusals COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/refusals $<TARGET_FILE:chime>)
endif()
