pkg_check_modules(CHECK REQUIRED IMPORTED_TARGET check)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support OBJECT ${support})
target_link_libraries(test_support PUBLIC chime_all PkgConfig::CHECK)
target_compile_definitions(test_support PUBLIC SOURCE_ROOT="${PROJECT_SOURCE_DIR}")

# One program for each folder, and one CTest entry for each *_test.c in or below it.
foreach(folder unit property)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE test_support)
  file(GLOB_RECURSE suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*_test.c)
  foreach(suite ${suites})
    string(REPLACE _test.c "" name ${suite})
    add_test(NAME ${name} COMMAND ${folder}_tests ${suite})
  endforeach()
endforeach()

add_dependencies(unit_tests chime)
set_source_files_properties(unit/call_test.c PROPERTIES COMPILE_DEFINITIONS
                            CHIME_PROGRAM="${PROJECT_BINARY_DIR}/chime")

add_test(NAME golden COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/golden/run $<TARGET_FILE:chime>)

add_executable(manual_tables manual/tables.c)
target_link_libraries(manual_tables PRIVATE chime_formats)
add_test(NAME manual COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual/run $<TARGET_FILE:chime>
                             $<TARGET_FILE:manual_tables>)
add_test(NAME manual_worked COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual/worked $<TARGET_FILE:chime>)
add_test(NAME manual_excerpts COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual/excerpts)
add_test(NAME manual_links COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual/links)

add_folders(.)
