# Run at every build, so that benchmark results name the commit that was really built. The header
# is rewritten only when it changes.

set(commit unknown)
if(EXISTS ${SOURCE_DIR}/.git)
  execute_process(COMMAND git describe --always --abbrev=12 --dirty --exclude=*
    WORKING_DIRECTORY ${SOURCE_DIR} RESULT_VARIABLE failed OUTPUT_VARIABLE described
    OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(NOT failed)
    set(commit ${described})
  endif()
endif()
string(STRIP "${FLAGS}" FLAGS)

file(CONFIGURE OUTPUT ${OUTPUT} ESCAPE_QUOTES @ONLY CONTENT [[
#define LB_BUILD_VERSION "@VERSION@"
#define LB_BUILD_ARCHITECTURE "@ARCHITECTURE@"
#define LB_BUILD_COMPILER "@COMPILER@"
#define LB_BUILD_FLAGS "@FLAGS@"
#define LB_BUILD_COMMIT "@commit@"
]])
