chime_library(formats chime_config PkgConfig::YAML ${CSV_LIBRARY})
target_include_directories(chime_formats SYSTEM PUBLIC ${CSV_INCLUDE_DIR})
# The default comes first.
embed_files(presets.inc programs/machines/*.yaml pipeline textbook chimes cray1 patt mit memory nyu tpu1 saturn)
