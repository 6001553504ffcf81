# A folder can include only what it uses, and what that uses in turn.
pincer_library(base USES third_party_fmt third_party_utf8proc)
pincer_library(grid USES pincer_base)
pincer_library(scenario USES pincer_grid third_party_zlib)
pincer_library(check USES pincer_scenario)
pincer_library(search USES pincer_grid)
pincer_library(planner USES pincer_check pincer_search third_party_cadical)
pincer_library(live USES pincer_planner)
pincer_library(service USES pincer_live third_party_json)
pincer_library(editor USES pincer_service)
pincer_library(formats USES pincer_check third_party_json third_party_pugixml)
pincer_library(classroom USES pincer_formats pincer_editor)

# The one library that is public. Natively it is shared, so that its zlib and {fmt} cannot clash with its user's.
if(EMSCRIPTEN)
  add_library(pincer_api STATIC api/api.cpp)
else()
  add_library(pincer_api SHARED api/api.cpp)
  target_link_options(pincer_api PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
endif()
add_library(pincer::pincer ALIAS pincer_api)
target_sources(pincer_api PUBLIC FILE_SET HEADERS BASE_DIRS api FILES api/pincer/pincer.hpp)
target_compile_features(pincer_api PUBLIC cxx_std_17)
target_compile_definitions(pincer_api PRIVATE PINCER_VERSION="${PROJECT_VERSION}")
target_link_libraries(pincer_api PRIVATE pincer_formats pincer_service)
set_target_properties(pincer_api PROPERTIES OUTPUT_NAME pincer EXPORT_NAME pincer VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
pincer_warnings(pincer_api)

if(EMSCRIPTEN)
  # Without eval in the glue, the page can forbid it.
  set(module_flags -lembind --no-entry -sMODULARIZE -sEXPORT_ES6 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
                   -sSTACK_OVERFLOW_CHECK=1 -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sWASM_BIGINT)

  pincer_program(planner worker USES pincer_service)
  target_link_options(planner PRIVATE ${module_flags} -sENVIRONMENT=worker)

  pincer_program(live runner USES pincer_service)
  target_link_options(live PRIVATE ${module_flags} -sENVIRONMENT=worker)

  pincer_program(converter converter USES pincer_classroom)
  target_link_options(converter PRIVATE ${module_flags} -Os -sENVIRONMENT=web)

  pincer_program(library package USES pincer_api)
  target_link_options(library PRIVATE ${module_flags} -sENVIRONMENT=worker)

  pincer_program(tutor tutor USES pincer_classroom)
  target_link_options(tutor PRIVATE ${module_flags} -sENVIRONMENT=worker)
  foreach(target converter tutor pincer_classroom pincer_formats third_party_pugixml)
    target_compile_options(${target} PRIVATE -Oz)
  endforeach()

  include(${PROJECT_SOURCE_DIR}/cmake/Shaders.cmake)
  pincer_program(app app USES pincer_editor pincer_service third_party_imgui)
  pincer_embed_shaders(app)
  # The first load counts for more than their speed does.
  foreach(target IN ITEMS app pincer_editor pincer_service pincer_scenario third_party_fmt)
    target_compile_options(${target} PRIVATE -Oz)
  endforeach()
  file(GLOB seldom_run CONFIGURE_DEPENDS planner/explain/*.cpp planner/paper/*.cpp
       planner/crowd/casting.cpp planner/crowd/constrained_units.cpp planner/crowd/plan.cpp planner/cheapen.cpp
       planner/choice.cpp planner/planner.cpp planner/wishes.cpp planner/cores.cpp)
  set_source_files_properties(${seldom_run} PROPERTIES COMPILE_OPTIONS -Oz)
  # These run for each cell of a map or a plan, or for each unit or event in a frame.
  file(GLOB often_run CONFIGURE_DEPENDS app/render/*.cpp app/panels/run_bars.cpp editor/scene.cpp
       editor/congestion.cpp formats/solution_text.cpp scenario/plan_steps.cpp scenario/text/map_block.cpp
       service/json_paths.cpp service/run_host.cpp)
  set_source_files_properties(${often_run} PROPERTIES COMPILE_OPTIONS -Os)
  target_link_options(app PRIVATE ${module_flags} -Oz -sENVIRONMENT=web -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2)
  foreach(target planner converter tutor app)
    pincer_headers(${target} PRIVATE glue)
  endforeach()
elseif(PINCER_COMMAND)
  pincer_program(pincer cli USES pincer_classroom third_party_cli11 third_party_httplib)
  target_compile_definitions(pincer PRIVATE PINCER_VERSION="${PROJECT_VERSION}")
  # They then run without the compiler's own libraries beside them.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT PINCER_SANITIZE)
    target_link_options(pincer PRIVATE -static-libstdc++ -static-libgcc)
    target_link_options(pincer_api PRIVATE -static-libstdc++ -static-libgcc)
  endif()
endif()
