# One program for all parsers. It takes only their sources, since the planners are slow to compile.

set(src "${PROJECT_SOURCE_DIR}/src")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${src}/base/*.cpp ${src}/grid/*.cpp ${src}/scenario/*.cpp ${src}/check/*.cpp)
file(GLOB more CONFIGURE_DEPENDS ${src}/formats/moving_ai_*.cpp ${src}/formats/import*.cpp ${src}/formats/tiled/*.cpp
     ${src}/classroom/lessons/*.cpp)
add_executable(pincer_fuzz parsers.cpp)
pincer_sources(pincer_fuzz ${sources} ${more}
  ${src}/formats/crowd_text.cpp ${src}/formats/file_kind.cpp
  ${src}/formats/solution_text.cpp ${src}/classroom/challenges/attempt.cpp ${src}/classroom/challenges/hand_ins.cpp
  ${src}/classroom/traces/watched.cpp)
target_include_directories(pincer_fuzz PRIVATE ${src})
target_link_libraries(pincer_fuzz PRIVATE third_party_fmt third_party_json third_party_pugixml third_party_sodium
  third_party_utf8proc third_party_zlib)
target_compile_options(pincer_fuzz PRIVATE -fsanitize=fuzzer)
target_link_options(pincer_fuzz PRIVATE -fsanitize=fuzzer)
set_target_properties(pincer_fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
