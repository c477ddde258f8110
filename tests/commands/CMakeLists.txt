# The jitcu command, as a user runs it. test_NAME.py becomes the test commands/NAME.
file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
foreach(script ${scripts})
  string(REGEX REPLACE ".*/test_(.*)\\.py" "commands/\\1" name ${script})
  add_test(NAME ${name} COMMAND ${PYTHON_WITH_NUMPY} -B ${script})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300 ENVIRONMENT
                       "JITCU=$<TARGET_FILE:jitcu-command>;OMP_WAIT_POLICY=passive")
endforeach()
