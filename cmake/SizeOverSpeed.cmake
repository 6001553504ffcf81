# The code that is compiled for size in WebAssembly, where the first load counts for more than its speed does.
# Paths are inside src/.

# pincer_compile_with(OPTION pattern...) refuses a pattern that names no file, as after a rename.
function(pincer_compile_with option)
  foreach(pattern IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS "${pattern}")
    if(NOT sources)
      message(FATAL_ERROR "No source matches ${pattern}.")
    endif()
    set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS ${option})
  endforeach()
endfunction()

set(small_targets app converter tutor pincer_app pincer_classroom pincer_editor pincer_formats pincer_scenario
    pincer_service third_party_fmt third_party_pugixml)

# These parts of the planner run seldom.
pincer_compile_with(-Oz planner/explain/*.cpp planner/paper/*.cpp planner/crowd/partition.cpp
  planner/crowd/constrained_units.cpp planner/crowd/plan.cpp planner/improve.cpp planner/choice.cpp planner/planner.cpp
  planner/soft_rules.cpp planner/cores.cpp planner/knots.cpp planner/crop.cpp planner/prioritized/bounds.cpp
  planner/prioritized/teams.cpp
  planner/fallbacks.cpp planner/chapters.cpp planner/chronology.cpp planner/proving.cpp planner/proofs/*.cpp)

# These only steer the searches, and code that can be paused is large.
pincer_compile_with(-Oz planner/prioritized/planner.cpp planner/prioritized/repair.cpp planner/prioritized/story.cpp
  planner/prioritized/meeting.cpp planner/replanning/*.cpp planner/whereabouts.cpp planner/tactical/lengths.cpp
  planner/tactical/improve.cpp planner/crowd/improve.cpp live/staging/repair.cpp
  live/staging/far_horizon.cpp)
pincer_compile_with(-Os planner/prioritized/itinerary.cpp planner/prioritized/home.cpp planner/prioritized/mission.cpp
  planner/prioritized/arrivals.cpp planner/motion/director.cpp planner/motion/polish.cpp planner/motion/retake.cpp
  planner/motion/strolls.cpp planner/motion/rerouting.cpp planner/motion/schedule.cpp planner/motion/itinerary.cpp
  planner/tactical/search.cpp planner/tactical/decider.cpp planner/tactical/tidy.cpp)

# These parts of the small targets run for each cell of a map or a plan, or for each unit or event in a frame.
pincer_compile_with(-Os app/render/*.cpp app/panels/run_bars.cpp editor/scene.cpp editor/congestion.cpp
  formats/solution_text.cpp scenario/plan_steps.cpp scenario/text/map_block.cpp service/json_paths.cpp
  service/run_host.cpp service/step_spans.cpp)

# This runs several times for each unit in each tick of a live run.
pincer_compile_with(-O2 service/run_news.cpp)

# The planners ask this about every rule, several times.
pincer_compile_with(-O2 scenario/condition.cpp)
