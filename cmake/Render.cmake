# Pictures, animations and charts.

find_package(PNG REQUIRED)
find_package(GIF 5.1 REQUIRED)

lifebench_sources(render_sources src/render)
add_library(lifebench_render STATIC ${render_sources})
lifebench_configure(lifebench_render)
target_link_libraries(lifebench_render PUBLIC lifebench_static PNG::PNG GIF::GIF)
list(APPEND LIFEBENCH_CLI_PARTS lifebench_render)

if(COMMAND lifebench_add_tests)
  lifebench_add_tests(render lifebench_render)
endif()
