# Usage: cmake -DOUTPUT=FILE.c -P embed.cmake
#
# Writes each page's script and style as C arrays. A page's modules are joined into one, so no two
# of them may declare the same name.
cmake_minimum_required(VERSION 3.22)

set(import_pattern "import {[^}]*} from \"\\./([a-z_]+\\.js)\"")

# Appends a module to `script`, after those that it imports.
function(add_module name)
  if(name IN_LIST added)
    return()
  endif()
  list(APPEND added ${name})
  file(READ ${CMAKE_CURRENT_LIST_DIR}/scripts/${name} text)
  string(REGEX MATCHALL "${import_pattern}" imports "${text}")
  foreach(import ${imports})
    string(REGEX REPLACE "${import_pattern}" "\\1" module "${import}")
    add_module(${module})
  endforeach()
  string(REGEX REPLACE "${import_pattern};\n" "" text "${text}")
  set(script "${script}${text}" PARENT_SCOPE)
  set(added ${added} PARENT_SCOPE)
endfunction()

function(add_array name text)
  string(HEX "${text}" bytes)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND code "static const unsigned char ${name}[] = {${bytes}0};\n")
  set(code "${code}" PARENT_SCOPE)
endfunction()

set(code "#include \"emu/web/document.h\"\n")
foreach(page run measure grade)
  set(script "")
  set(added "")
  add_module(${page}.js)
  set(style "")
  set(folder ${CMAKE_CURRENT_LIST_DIR}/styles)
  file(GLOB sheets ${folder}/${page}*.css)
  foreach(sheet ${folder}/shared.css ${folder}/page.css ${sheets})
    file(READ ${sheet} text)
    string(APPEND style "${text}")
  endforeach()
  add_array(${page}_script "${script}")
  add_array(${page}_style "${style}")
  string(APPEND code "const PageAssets ${page}_assets = "
                     "{(const char *)${page}_script, (const char *)${page}_style};\n")
endforeach()
file(WRITE ${OUTPUT} "${code}")
