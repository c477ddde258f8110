# Each NAME.cu says in its comments what `jitcu ir` must print for it, and what it must not.
find_program(FILECHECK NAMES FileCheck-${LLVM_MAJOR} FileCheck HINTS ${LLVM_BINDIR} REQUIRED)
file(GLOB cases CONFIGURE_DEPENDS *.cu)
foreach(case ${cases})
  get_filename_component(name ${case} NAME_WE)
  add_test(NAME ir/${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-case
                                   $<TARGET_FILE:jitcu-command> ${FILECHECK} ${case})
endforeach()
