# The subcommands are built twice over: with main.c into the command, and with attach.c into the
# library that the command preloads into an executable.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/jitcu/(main|attach)\\.c$")
add_library(jitcu_commands STATIC ${sources})
target_link_libraries(jitcu_commands PUBLIC jitcu-cudart jitcu jitcu_support PkgConfig::jansson
                      OpenMP::OpenMP_C ${CMAKE_DL_LIBS} m)

add_executable(jitcu-command main.c)
set_target_properties(jitcu-command PROPERTIES OUTPUT_NAME jitcu)
target_link_libraries(jitcu-command jitcu_commands)

add_library(jitcu-attach MODULE attach.c)
target_link_libraries(jitcu-attach jitcu_commands)
add_dependencies(jitcu-command jitcu-attach)
