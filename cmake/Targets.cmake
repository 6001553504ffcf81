# The functions that declare our own targets.

# pincer_sources(TARGET source...) compiles each folder's sources as one unity file, so headers are read once a folder.
# CMake's own unity files hold absolute paths, which would keep clones from sharing cached objects.
function(pincer_sources target)
  if(EMSCRIPTEN)
    target_sources(${target} PRIVATE ${ARGN})
    return()
  endif()
  set(units "")
  foreach(source IN LISTS ARGN)
    cmake_path(GET source PARENT_PATH folder)
    file(RELATIVE_PATH unit "${PROJECT_SOURCE_DIR}" "${folder}")
    string(REPLACE "/" "-" unit "${unit}")
    list(APPEND units ${unit})
    file(RELATIVE_PATH path "${PROJECT_BINARY_DIR}/unity" "${source}")
    string(APPEND includes_${unit} "#include \"${path}\"\n")
  endforeach()
  list(REMOVE_DUPLICATES units)
  foreach(unit IN LISTS units)
    set(file "${PROJECT_BINARY_DIR}/unity/${unit}.cpp")
    file(CONFIGURE OUTPUT "${file}" CONTENT "${includes_${unit}}" @ONLY)
    target_sources(${target} PRIVATE "${file}")
  endforeach()
endfunction()

# pincer_headers(TARGET SCOPE FOLDER) lets a target include "FOLDER/...". With src/ itself on no include path, a target
# sees only the folders that it links.
function(pincer_headers target scope folder)
  set(root "${PROJECT_BINARY_DIR}/src/roots/${folder}")
  file(MAKE_DIRECTORY "${root}")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/src/${folder}" "${root}/${folder}" SYMBOLIC)
  target_include_directories(${target} ${scope} "${root}")
endfunction()

# pincer_library(NAME [USES target...]) makes pincer_NAME from the sources under src/NAME.
function(pincer_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" USES)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/${name}/*.cpp")
  add_library(pincer_${name} STATIC EXCLUDE_FROM_ALL)
  pincer_sources(pincer_${name} ${sources})
  pincer_headers(pincer_${name} PUBLIC ${name})
  target_link_libraries(pincer_${name} PUBLIC ${arg_USES})
  pincer_warnings(pincer_${name})
endfunction()

# pincer_program(NAME FOLDER [USES target...]) makes NAME, at the top of the build folder, from src/FOLDER.
function(pincer_program name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" USES)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/${folder}/*.cpp")
  add_executable(${name})
  pincer_sources(${name} ${sources})
  pincer_headers(${name} PRIVATE ${folder})
  target_link_libraries(${name} PRIVATE ${arg_USES})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  pincer_warnings(${name})
endfunction()
