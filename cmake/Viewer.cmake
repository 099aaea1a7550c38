# The live viewer. Its window needs SDL2's headers to build, and loads the library only when used.

option(LIFEBENCH_WINDOW "Give the viewer a window, if SDL2 is present" ON)

find_package(Threads REQUIRED)
# SDL2 may have been installed or removed since the last time.
unset(SDL2_FOUND CACHE)
if(LIFEBENCH_WINDOW)
  pkg_check_modules(SDL2 IMPORTED_TARGET sdl2>=2.0.10)
endif()

lifebench_sources(viewer_sources src/viewer)
if(SDL2_FOUND)
  list(FILTER viewer_sources EXCLUDE REGEX "/no_window\\.c$")
else()
  list(FILTER viewer_sources EXCLUDE REGEX "/src/viewer/window/")
  message(STATUS "Without SDL2, lifebench view uses the terminal")
endif()

add_library(lifebench_viewer STATIC ${viewer_sources})
lifebench_configure(lifebench_viewer)
target_link_libraries(lifebench_viewer PUBLIC lifebench_render Threads::Threads ${CMAKE_DL_LIBS})
if(SDL2_FOUND)
  target_include_directories(lifebench_viewer SYSTEM PRIVATE ${SDL2_INCLUDE_DIRS})
endif()
list(APPEND LIFEBENCH_CLI_PARTS lifebench_viewer)

if(COMMAND lifebench_add_tests)
  set(viewer_test_libraries lifebench_commands)
  if(SDL2_FOUND)
    list(APPEND viewer_test_libraries PkgConfig::SDL2)
    set_source_files_properties(tests/viewer/test_window.c PROPERTIES COMPILE_DEFINITIONS HAVE_SDL2)
  endif()
  lifebench_add_tests(viewer ${viewer_test_libraries})
  if(TARGET lifebench_launcher)
    lifebench_add_tests(terminal lifebench_launcher)
  endif()
endif()
