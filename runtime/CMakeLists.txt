jitcu_layer(jitcu_runtime jitcu_frontend jitcu_jit OpenMP::OpenMP_C Threads::Threads
            ${CMAKE_DL_LIBS})

# These run for every access of every warp under `profile` and `check`, and need their loops unrolled.
set_source_files_properties(profile/tally.c profile/cost.c check/access.c check/shadow.c
                            PROPERTIES COMPILE_OPTIONS -O3)

# The CUDA headers are found relative to the library, in the build folder as in an installation.
file(RELATIVE_PATH headers_from_library ${CMAKE_INSTALL_FULL_LIBDIR}
     ${CMAKE_INSTALL_FULL_INCLUDEDIR}/jitcu/cuda)
target_compile_definitions(jitcu_runtime PRIVATE
                           JITCU_HEADERS_FROM_LIBRARY="${headers_from_library}")
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include/jitcu)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/include/cuda ${PROJECT_BINARY_DIR}/include/jitcu/cuda SYMBOLIC)

# The library that users link: every layer, with only jitcu_* showing. It is never unloaded, since
# signal handlers and the destructors of threads point into it.
add_library(jitcu SHARED $<TARGET_OBJECTS:jitcu_runtime>)
target_link_libraries(jitcu PRIVATE jitcu_runtime)
target_link_options(jitcu PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                    LINKER:-z,nodelete)
set_target_properties(jitcu PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
                      LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
