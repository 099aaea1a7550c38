# lifebench-suite: the benchmarks, in C over a thin shim on Google Benchmark.

option(LIFEBENCH_BENCHMARKS "Build the benchmark suite, if Google Benchmark is present"
       ${PROJECT_IS_TOP_LEVEL})
if(NOT LIFEBENCH_BENCHMARKS OR CMAKE_CROSSCOMPILING)
  return()
endif()

pkg_check_modules(GOOGLE_BENCHMARK QUIET IMPORTED_TARGET benchmark>=1.6)
if(GOOGLE_BENCHMARK_FOUND)
  include(CheckLanguage)
  check_language(CXX)
endif()
if(NOT GOOGLE_BENCHMARK_FOUND OR NOT CMAKE_CXX_COMPILER)
  message(STATUS "Google Benchmark or a C++ compiler was not found, so the suite is not built")
  return()
endif()
enable_language(CXX)

# Apart, and without sanitizers, since the C++ compiler need not be the C compiler's twin.
add_library(lifebench_shim STATIC ${CMAKE_CURRENT_LIST_DIR}/shim.cc)
target_compile_features(lifebench_shim PRIVATE cxx_std_17)
target_compile_options(lifebench_shim PRIVATE -Wall -Wextra $<$<BOOL:${LIFEBENCH_WERROR}>:-Werror>)
target_link_libraries(lifebench_shim PRIVATE PkgConfig::GOOGLE_BENCHMARK)

lifebench_sources(suite_sources bench)
add_executable(lifebench_suite ${suite_sources})
lifebench_configure(lifebench_suite)
# The C compiler links, so that its own OpenMP and sanitizer libraries are the ones used.
set_target_properties(lifebench_suite PROPERTIES OUTPUT_NAME lifebench-suite LINKER_LANGUAGE C)
target_link_libraries(lifebench_suite PRIVATE lifebench_measure lifebench_shim)
