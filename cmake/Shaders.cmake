# Embeds shaders/ in a target: map.frag becomes shaders::kMapFrag in "shaders.hpp".
function(pincer_embed_shaders target)
  file(GLOB files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/shaders/*")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(constants "")
  foreach(file IN LISTS files)
    cmake_path(GET file FILENAME name)
    string(REGEX MATCH "^(.)([^.]*)\\.(.)(.*)" parts "${name}")
    string(TOUPPER "${CMAKE_MATCH_1}" first)
    string(TOUPPER "${CMAKE_MATCH_3}" second)
    file(READ "${file}" source)
    string(APPEND constants
           "inline constexpr const char* k${first}${CMAKE_MATCH_2}${second}${CMAKE_MATCH_4} = R\"glsl(${source})glsl\";\n")
  endforeach()
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/shaders.hpp" @ONLY
       CONTENT "#pragma once\nnamespace pincer::app::shaders {\n@constants@}\n")
  target_include_directories(${target} PRIVATE "${PROJECT_BINARY_DIR}/generated")
endfunction()
