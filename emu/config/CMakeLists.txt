chime_library(config chime_isa PkgConfig::YAML)
# The default comes first.
embed_files(presets.inc programs/machines/*.yaml pipeline textbook chimes cray1 patt mit memory nyu)
