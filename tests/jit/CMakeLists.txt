# The JIT as the jitcu command shows it. Each class in test_jit.py is one test.
find_package(Python3 COMPONENTS Interpreter)
if(NOT Python3_FOUND)
  return()
endif()
foreach(class HostCode Cache Stages Profilers)
  add_test(NAME jit/${class}
           COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_jit.py ${class})
  set_tests_properties(jit/${class} PROPERTIES TIMEOUT 300
    ENVIRONMENT "JITCU_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};LLVM_BIN=${LLVM_BINDIR}")
endforeach()
