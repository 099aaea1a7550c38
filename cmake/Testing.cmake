# Every test_*.c in a folder of tests/ is a cmocka program, and one ctest test named FOLDER/NAME.

pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
if(CMOCKA_FOUND)
  enable_testing()
  lifebench_sources(support_sources tests/support)
  add_library(lifebench_test_support STATIC ${support_sources})
  lifebench_configure(lifebench_test_support)
  target_include_directories(lifebench_test_support PUBLIC ${lifebench_SOURCE_DIR}/tests)
  target_compile_definitions(lifebench_test_support PUBLIC
    TEST_DATA="${lifebench_SOURCE_DIR}/tests/data")
  target_link_libraries(lifebench_test_support PUBLIC lifebench_static PkgConfig::CMOCKA)
else()
  message(STATUS "cmocka was not found, so the tests are not built")
endif()

# lifebench_add_tests(FOLDER [LIBRARY...]): the folder's other C files go into each of its tests.
function(lifebench_add_tests folder)
  if(NOT CMOCKA_FOUND)
    return()
  endif()
  lifebench_sources(tests tests/${folder})
  set(helpers ${tests})
  list(FILTER tests INCLUDE REGEX "/test_[^/]*$")
  list(FILTER helpers EXCLUDE REGEX "/test_[^/]*$")
  foreach(source ${tests})
    string(REGEX REPLACE ".*/test_(.*)\\.c$" "\\1" name ${source})
    set(target test_${folder}_${name})
    add_executable(${target} ${source} ${helpers})
    lifebench_configure(${target})
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${lifebench_BINARY_DIR}/tests)
    target_link_libraries(${target} PRIVATE ${ARGN} lifebench_test_support)
    add_test(NAME ${folder}/${name} COMMAND ${target})
    # Spinning OpenMP threads would starve the tests that run beside them.
    set_tests_properties(${folder}/${name} PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)
  endforeach()
endfunction()

foreach(folder base rule pattern format kernel platform reference dense sparse hashlife adaptive
               universe analysis)
  lifebench_add_tests(${folder})
endforeach()
