# The CUDA runtime API, apart from libjitcu so that an embedding host can link NVIDIA's instead.
# It is never unloaded, since its worker threads outlive any dlclose.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(jitcu-cudart SHARED ${sources})
target_link_libraries(jitcu-cudart PRIVATE jitcu jitcu_support PkgConfig::xxhash Threads::Threads)
target_link_options(jitcu-cudart PRIVATE LINKER:-z,nodelete LINKER:-Bsymbolic-functions)
set_target_properties(jitcu-cudart PROPERTIES VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR})
