chime_library(timing chime_config)
