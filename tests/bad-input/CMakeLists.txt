# Sources as people save them, mistakes as they make them, and input past the stated limits.
foreach(group Saved Mistakes Limits)
  string(TOLOWER bad-input/${group} name)
  add_test(NAME ${name}
           COMMAND ${PYTHON_WITH_NUMPY} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_bad_input.py ${group})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300 ENVIRONMENT
                       "JITCU=$<TARGET_FILE:jitcu-command>;OMP_WAIT_POLICY=passive")
endforeach()
