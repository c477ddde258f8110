# cmocka programs. LAYER/NAME.c is linked with that layer and becomes the test unit/LAYER/NAME.
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
# The runtime looks for the CUDA headers from wherever its code is, which here is a test.
file(CREATE_LINK ${PROJECT_BINARY_DIR}/include ${PROJECT_BINARY_DIR}/tests/include SYMBOLIC)
file(GLOB sources CONFIGURE_DEPENDS */*.c)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  get_filename_component(folder ${source} DIRECTORY)
  get_filename_component(layer ${folder} NAME)
  add_executable(unit-${layer}-${name} ${source})
  set_target_properties(unit-${layer}-${name} PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(unit-${layer}-${name} jitcu_${layer} PkgConfig::cmocka)
  target_compile_definitions(unit-${layer}-${name} PRIVATE TESTS_FOLDER="${PROJECT_SOURCE_DIR}/tests")
  add_test(NAME unit/${layer}/${name} COMMAND unit-${layer}-${name})
endforeach()
