# Only libarchive's header is needed here: zip.c loads the library when a zip is met.
pkg_check_modules(ARCHIVE REQUIRED libarchive)
chime_library(grade chime_report m ${CMAKE_DL_LIBS})
file(GLOB parts CONFIGURE_DEPENDS */*.c)
target_sources(chime_grade PRIVATE ${parts})
target_include_directories(chime_grade SYSTEM PRIVATE ${ARCHIVE_INCLUDE_DIRS})

# Builds the files of a new assignment in, as the rows of a table that scaffold.c includes.
set(rows "")
foreach(name assignment.yaml solution.s starter.s handout.md)
  set(path ${PROJECT_SOURCE_DIR}/programs/labs/template/${name})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND rows "{\"${name}\", (const unsigned char[]){${bytes}0}},\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/template.inc @ONLY CONTENT "@rows@")
