chime_library(report chime_analysis PkgConfig::JANSSON)
file(GLOB pictures CONFIGURE_DEPENDS svg/*.c)
target_sources(chime_report PRIVATE ${pictures})
