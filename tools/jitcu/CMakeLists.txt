# The subcommands are built twice over: with main.c into the command, and with attach.c into the
# library that the command preloads into an executable.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/jitcu/(main|attach|keep_llvm)\\.c$")
add_library(jitcu_commands STATIC ${sources})
target_link_libraries(jitcu_commands PUBLIC jitcu-cudart jitcu jitcu_support PkgConfig::jansson
                      PkgConfig::elf
                      OpenMP::OpenMP_C ${CMAKE_DL_LIBS} m)

# The assembler copies the parts of the profile's page into html.c's object.
file(GLOB page_parts CONFIGURE_DEPENDS profile/page.*)
set_source_files_properties(profile/html.c PROPERTIES OBJECT_DEPENDS "${page_parts}"
                            COMPILE_DEFINITIONS PAGE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/profile")

add_executable(jitcu-command main.c keep_llvm.c)
set_target_properties(jitcu-command PROPERTIES OUTPUT_NAME jitcu)
target_link_libraries(jitcu-command jitcu_commands)

add_library(jitcu-attach SHARED attach.c keep_llvm.c)
set_target_properties(jitcu-attach PROPERTIES SOVERSION 0
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/jitcu)
target_link_libraries(jitcu-attach jitcu_commands)
add_dependencies(jitcu-command jitcu-attach)
