# Generates the man page, the completion and the editors' grammars into share/ in the build folder.
file(GLOB sources CONFIGURE_DEPENDS generate/*.c)
add_executable(chime_generate ${sources})
target_link_libraries(chime_generate PRIVATE chime_commands)

set(folder ${PROJECT_SOURCE_DIR}/programs/networks)
file(GLOB networks CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.csv)
list(TRANSFORM networks REPLACE "\\.csv$" "")
list(JOIN networks " " networks)
target_compile_definitions(chime_generate PRIVATE BUILT_IN_NETWORKS="${networks}")

# The assembler keeps its tables of directives to itself, so their names are read from the rows.
set(directives "")
foreach(table ${PROJECT_SOURCE_DIR}/asm/directives.c ${PROJECT_SOURCE_DIR}/asm/source.c)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table})
  file(READ ${table} text)
  string(REGEX MATCHALL "{\"\\.[a-z0-9_]+\"," rows "${text}")
  list(APPEND directives ${rows})
endforeach()
list(TRANSFORM directives REPLACE "[^a-z0-9_]" "")
list(REMOVE_DUPLICATES directives)
list(JOIN directives " " directives)
target_compile_definitions(chime_generate PRIVATE DIRECTIVES="${directives}")

set(folder ${CMAKE_CURRENT_SOURCE_DIR}/templates)
file(GLOB_RECURSE templates CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*)
set(outputs "")
foreach(template ${templates})
  set(output ${PROJECT_BINARY_DIR}/share/${template})
  get_filename_component(parent ${output} DIRECTORY)
  add_custom_command(OUTPUT ${output} DEPENDS chime_generate ${folder}/${template} VERBATIM
                     COMMAND ${CMAKE_COMMAND} -E make_directory ${parent}
                     COMMAND chime_generate ${folder}/${template} ${output})
  list(APPEND outputs ${output})
endforeach()
add_custom_target(generated_files ALL DEPENDS ${outputs})
