# Builds programs/networks/ in, as the rows of a table that network.c includes.
set(rows "")
foreach(name alexnet nin resnet50 resnet152 vgg16)
  set(path ${PROJECT_SOURCE_DIR}/programs/networks/${name}.csv)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} bytes HEX)
  # A string this long would be more than C promises to accept.
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND rows "{\"${name}\", (const unsigned char[]){${bytes}0}},\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/networks.inc @ONLY CONTENT "@rows@")
