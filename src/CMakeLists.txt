# Each folder uses only those above it.
pincer_library(base USES third_party_fmt third_party_utf8proc)
pincer_library(grid USES pincer_base)
pincer_library(scenario USES pincer_grid third_party_zlib)
pincer_library(check USES pincer_scenario)
pincer_library(planner USES pincer_check)
pincer_library(service USES pincer_planner third_party_json)

if(NOT EMSCRIPTEN)
  pincer_program(pincer cli USES pincer_service third_party_cli11)
  target_compile_definitions(pincer PRIVATE PINCER_VERSION="${PROJECT_VERSION}")
endif()
