# liblifebench.

find_package(OpenMP REQUIRED COMPONENTS C)
find_package(ZLIB REQUIRED)
pkg_check_modules(LIFEBENCH_HWLOC REQUIRED IMPORTED_TARGET hwloc>=2.1)

lifebench_sources(library_sources
  src/base src/rule src/pattern src/format src/kernel src/platform src/engine src/universe
  src/analysis)
list(FILTER library_sources EXCLUDE REGEX "/src/kernel/simd/")

add_library(lifebench_static STATIC ${library_sources} ${LIFEBENCH_KERNEL_OBJECTS})
lifebench_configure(lifebench_static)
set_target_properties(lifebench_static PROPERTIES OUTPUT_NAME lifebench POSITION_INDEPENDENT_CODE ON)
target_link_libraries(lifebench_static PUBLIC OpenMP::OpenMP_C ZLIB::ZLIB PkgConfig::LIFEBENCH_HWLOC m)
set_source_files_properties(src/engine/reference/byte_grid.c PROPERTIES
  COMPILE_OPTIONS "${LIFEBENCH_NO_VECTORISE}")

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
set(flags "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}}")
if(LIFEBENCH_SANITIZE)
  string(APPEND flags " -fsanitize=${LIFEBENCH_SANITIZE}")
endif()
set(generated ${lifebench_BINARY_DIR}/generated)
add_custom_target(lifebench_build_info
  COMMAND ${CMAKE_COMMAND} -DSOURCE_DIR=${lifebench_SOURCE_DIR} -DOUTPUT=${generated}/build_info.h
          -DVERSION=${lifebench_VERSION} -DARCHITECTURE=${CMAKE_SYSTEM_PROCESSOR}
          "-DCOMPILER=${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}" "-DFLAGS=${flags}"
          -P ${lifebench_SOURCE_DIR}/cmake/WriteBuildInfo.cmake
  BYPRODUCTS ${generated}/build_info.h VERBATIM)
add_dependencies(lifebench_static lifebench_build_info)
target_include_directories(lifebench_static PRIVATE ${generated})
