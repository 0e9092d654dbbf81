chime_library(report chime_analysis PkgConfig::JANSSON)
