# cmocka programs that use libjitcu as an application does. NAME.c becomes the test api/NAME.
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(api-${name} ${source})
  set_target_properties(api-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(api-${name} jitcu jitcu_support PkgConfig::cmocka OpenMP::OpenMP_C m)
  add_test(NAME api/${name} COMMAND api-${name})
  set_tests_properties(api/${name} PROPERTIES TIMEOUT 600
                       ENVIRONMENT "JITCU_CACHE_DIR=;OMP_NUM_THREADS=3;OMP_WAIT_POLICY=passive")
endforeach()
# What malloc keeps in its per-thread caches counts as in use, and would look like a slow leak.
set_property(TEST api/cycles APPEND PROPERTY ENVIRONMENT GLIBC_TUNABLES=glibc.malloc.tcache_count=0)
