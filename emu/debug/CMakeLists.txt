chime_library(debug chime_report)
