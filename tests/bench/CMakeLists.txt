# Benchmarks that are programs of their own.

add_executable(search_bench searches.cpp)
target_link_libraries(search_bench PRIVATE pincer_formats)
set_target_properties(search_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
pincer_warnings(search_bench)
