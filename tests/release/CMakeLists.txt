add_test(NAME release/includes COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/includes)
