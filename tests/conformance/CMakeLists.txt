# Whole programs, and what they must print. GROUP/NAME.cu with NAME.out beside it becomes the tests
# conformance/WAY/GROUP/NAME, one for each way of running that the table at the end gives its group.
#
# A program must vectorize, and must also run on the scalar engine, unless a line in it says:
#   // ENGINE: scalar    its lanes wait on each other, so it must fall back
#   // ENGINE: simd      it relies on lockstep

set(jitcu ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/jitcu)

function(add_conformance_test way case workers)
  string(REGEX REPLACE "\\.cu$" "" name conformance/${way}/${case})
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/${case})
  set(options ${ARGN})
  file(STRINGS ${source} needs REGEX "^// ENGINE: ")
  if(needs MATCHES scalar)
    list(TRANSFORM options REPLACE "^simd$" auto)
  elseif(needs MATCHES simd AND scalar IN_LIST options)
    return()
  endif()
  add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-case ${jitcu} ${source} ${options})
  set_tests_properties(${name} PROPERTIES TIMEOUT 120
                       ENVIRONMENT "OMP_NUM_THREADS=${workers};OMP_WAIT_POLICY=passive")
  if(NOT way MATCHES "^(quick|scalar)$")
    set_tests_properties(${name} PROPERTIES LABELS extended)
  endif()
endfunction()

# Runs the groups' programs, or only every nth of them, on so many workers and with these options.
function(conformance_way way)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "WORKERS;EVERY" "GROUPS;OPTIONS")
  list(TRANSFORM arg_GROUPS APPEND /*.cu)
  file(GLOB cases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${arg_GROUPS})
  set(count 0)
  foreach(case ${cases})
    if(count EQUAL 0)
      add_conformance_test(${way} ${case} ${arg_WORKERS} ${arg_OPTIONS})
    endif()
    if(arg_EVERY)
      math(EXPR count "(${count} + 1) % ${arg_EVERY}")
    endif()
  endforeach()
endfunction()

# Not only the first kernel of such a program falls back, but each one.
file(GLOB cases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.cu)
foreach(case ${cases})
  file(STRINGS ${case} needs REGEX "^// ENGINE: scalar")
  if(needs)
    string(REGEX REPLACE "\\.cu$" "" name conformance/fallback/${case})
    add_test(NAME ${name} COMMAND ${jitcu} run --report ${CMAKE_CURRENT_SOURCE_DIR}/${case})
    set_tests_properties(${name} PROPERTIES TIMEOUT 120 FAIL_REGULAR_EXPRESSION " simd "
                         PASS_REGULAR_EXPRESSION "fell back to the scalar engine"
                         ENVIRONMENT JITCU_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache)
  endif()
endforeach()

conformance_way(quick WORKERS 2 GROUPS core language simt runtime math texture
                OPTIONS --frontend native --engine simd --optimize quick)
conformance_way(hot WORKERS 1 GROUPS core language simt math texture
                OPTIONS --frontend native --engine simd --optimize hot)
conformance_way(scalar WORKERS 2 GROUPS core language simt math texture
                OPTIONS --frontend native --engine scalar)
conformance_way(narrow WORKERS 7 GROUPS core simt math
                OPTIONS --frontend native --engine simd --cpu x86-64-v2)
conformance_way(clang WORKERS 2 EVERY 8 GROUPS core language simt runtime math texture
                OPTIONS --frontend clang --engine simd)
conformance_way(auto WORKERS 2 GROUPS cxx OPTIONS --engine simd)
conformance_way(ptx WORKERS 2 GROUPS ptx OPTIONS --engine simd)
if(EXISTS /usr/include/thrust/version.h)
  conformance_way(libraries WORKERS 2 GROUPS libraries OPTIONS --engine simd)
endif()
