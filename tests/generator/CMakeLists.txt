# A quick run of the kernel generator, with fixed seeds. See fuzz.py --help for longer ones.
foreach(seed 1000 2000)
  add_test(NAME generator/seed-${seed}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/fuzz.py --seed ${seed} --count 25
                   --jitcu ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/jitcu
                   --keep ${PROJECT_BINARY_DIR}/generator-failures)
  set_tests_properties(generator/seed-${seed} PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)
endforeach()
