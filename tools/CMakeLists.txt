add_subdirectory(jitcu)
add_subdirectory(nvcc)
