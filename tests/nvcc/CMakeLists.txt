# jitcu-nvcc as build systems and people use it. Each class in test_nvcc.py is one test.
find_package(Python3 COMPONENTS Interpreter)
# The programs that it builds are not linked with the sanitizers' runtime.
if(NOT Python3_FOUND OR JITCU_SANITIZE)
  return()
endif()
foreach(class CommandLine Make CMake Executables OpenMP Mpi)
  add_test(NAME nvcc/${class}
           COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_nvcc.py ${class})
  set_tests_properties(nvcc/${class} PROPERTIES TIMEOUT 300 SKIP_REGULAR_EXPRESSION "skipped="
    ENVIRONMENT "JITCU_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};CMAKE=${CMAKE_COMMAND}")
endforeach()
