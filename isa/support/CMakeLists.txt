chime_library(support PkgConfig::UTF8PROC Iconv::Iconv m)
