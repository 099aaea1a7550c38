# Pictures, animations and charts.

find_package(PNG REQUIRED)
find_package(GIF 5.1 REQUIRED)

lifebench_sources(render_sources src/render)
add_library(lifebench_render STATIC ${render_sources})
lifebench_configure(lifebench_render)
target_link_libraries(lifebench_render PUBLIC lifebench_static PNG::PNG GIF::GIF)
list(APPEND LIFEBENCH_CLI_PARTS lifebench_render)

if(COMMAND lifebench_add_tests)
  add_library(lifebench_fault_injector INTERFACE)
  target_sources(lifebench_fault_injector INTERFACE ${lifebench_SOURCE_DIR}/tests/faults/inject.c)
  target_link_libraries(lifebench_fault_injector INTERFACE ${wrapped})
  lifebench_add_tests(render lifebench_render lifebench_fault_injector)

  if(NOT CMAKE_CROSSCOMPILING)
    add_library(lifebench_launcher INTERFACE)
    target_sources(lifebench_launcher INTERFACE ${lifebench_SOURCE_DIR}/tests/cli/launch.c)
    target_link_libraries(lifebench_launcher INTERFACE lifebench_program_user)
    lifebench_add_tests(pictures lifebench_launcher lifebench_render)
  endif()
endif()
