# gdb, driven in batch mode through a kernel from each frontend.
find_program(GDB gdb)
find_program(FILECHECK FileCheck PATHS ${LLVM_BINDIR} NO_DEFAULT_PATH)
if(NOT GDB OR NOT FILECHECK)
  message(WARNING "The debugger tests need gdb and FileCheck, and are left out")
  return()
endif()
foreach(frontend native clang)
  add_test(NAME debugger/${frontend}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-session ${GDB} ${FILECHECK}
                   ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/jitcu --frontend ${frontend})
endforeach()
