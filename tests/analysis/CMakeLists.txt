# The commands that tell what a GPU would make of a program: occupancy, profile and check.
# Each class in a test_*.py is one test, and those that compile programs run in several ways.
find_package(Python3 COMPONENTS Interpreter)
if(NOT Python3_FOUND)
  return()
endif()

function(add_analysis_test file class way)
  set(name analysis/${class}/${way})
  add_test(NAME ${name}
           COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${file}.py ${class})
  list(JOIN ARGN " " options)
  set_tests_properties(${name} PROPERTIES TIMEOUT 300 SKIP_REGULAR_EXPRESSION "skipped="
    ENVIRONMENT "JITCU=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/jitcu;JITCU_OPTIONS=${options}")
  if(NOT way STREQUAL native)
    set_tests_properties(${name} PROPERTIES LABELS extended)
  endif()
endfunction()

foreach(class Table Occupancy Ptxas)
  add_analysis_test(occupancy ${class} native --frontend native)
endforeach()
foreach(class RecordedCounters Counts Reports Page)
  add_analysis_test(profile ${class} native --frontend native)
endforeach()
foreach(class RecordedFaults Bugs Findings)
  add_analysis_test(check ${class} native --frontend native)
endforeach()
add_analysis_test(profile Counts clang --frontend clang)
add_analysis_test(profile Counts scalar --engine scalar)
add_analysis_test(check Bugs clang --frontend clang)
add_analysis_test(check Bugs scalar --engine scalar)
