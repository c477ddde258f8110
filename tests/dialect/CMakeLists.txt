# The native frontend's language. Each program must print what its .out file holds, which is what
# gcc's build of it prints, or for launches.cu what a GPU's rules give. tests/unit/frontend has
# what the frontend must refuse, and the conventions of its IR.
set(jitcu ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/jitcu)
file(GLOB programs CONFIGURE_DEPENDS *.cu *.c *.cpp)
foreach(program ${programs})
  get_filename_component(name ${program} NAME_WE)
  add_test(NAME dialect/${name}
           COMMAND ${PROJECT_SOURCE_DIR}/tests/conformance/run-case ${jitcu} ${program} --frontend native)
endforeach()

add_test(NAME dialect/clang/old_c_habits
         COMMAND ${PROJECT_SOURCE_DIR}/tests/conformance/run-case ${jitcu}
                 ${CMAKE_CURRENT_SOURCE_DIR}/old_c_habits.cu --frontend clang)
