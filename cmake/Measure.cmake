# Timing, verification and result files, for the bench and compare commands and for bench/.

pkg_check_modules(LIFEBENCH_JANSSON REQUIRED IMPORTED_TARGET jansson>=2.11)

lifebench_sources(measure_sources src/measure)
add_library(lifebench_measure STATIC ${measure_sources})
lifebench_configure(lifebench_measure)
target_link_libraries(lifebench_measure PUBLIC lifebench_static PkgConfig::LIFEBENCH_JANSSON)
list(APPEND LIFEBENCH_CLI_PARTS lifebench_measure)

if(COMMAND lifebench_add_tests)
  lifebench_add_tests(measure lifebench_measure)
endif()
