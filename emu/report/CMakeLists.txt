chime_library(report chime_analysis PkgConfig::JANSSON)
file(GLOB parts CONFIGURE_DEPENDS */*.c)
target_sources(chime_report PRIVATE ${parts})
