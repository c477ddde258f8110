# Installs this build, moves the installation, and uses it as other projects would. Programs built
# without the sanitizers cannot load a library that was built with them.
if(NOT JITCU_SANITIZE)
  add_test(NAME install COMMAND ${PYTHON_WITH_NUMPY} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_install.py)
  set_tests_properties(install PROPERTIES TIMEOUT 600 ENVIRONMENT
                       "JITCU_BUILD_DIR=${PROJECT_BINARY_DIR};OMP_WAIT_POLICY=passive")
endif()
