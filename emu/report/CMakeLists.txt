chime_library(report chime_analysis PkgConfig::JANSSON)
file(GLOB parts CONFIGURE_DEPENDS */*.c)
target_sources(chime_report PRIVATE ${parts})

# The pages' scripts and styles are built in.
file(GLOB assets CONFIGURE_DEPENDS html/scripts/*.js html/styles/*.css)
set(generated ${PROJECT_BINARY_DIR}/generated/page_assets.c)
add_custom_command(
  OUTPUT ${generated}
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${generated} -P ${CMAKE_CURRENT_SOURCE_DIR}/html/embed.cmake
  DEPENDS html/embed.cmake ${assets}
  VERBATIM)
target_sources(chime_report PRIVATE ${generated})
