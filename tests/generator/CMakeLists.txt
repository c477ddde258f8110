# A quick run of the kernel generator, with fixed seeds. See fuzz.py --help for longer ones.
function(generator_test name)
  add_test(NAME generator/${name}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/fuzz.py --count 25 ${ARGN}
                   --jitcu ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/jitcu
                   --keep ${PROJECT_BINARY_DIR}/generator-failures)
  set_tests_properties(generator/${name} PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)
endfunction()

generator_test(plain --seed 1000)
generator_test(large-allocation --seed 2000 --options=-DLARGE_ALLOCATION)
