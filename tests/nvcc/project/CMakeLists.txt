cmake_minimum_required(VERSION 3.20)
project(three_languages LANGUAGES C CXX CUDA)
find_package(CUDAToolkit REQUIRED)

add_library(kernels STATIC fill.cu square.cu)
target_compile_definitions(kernels PRIVATE OFFSET=100)
set_target_properties(kernels PROPERTIES CUDA_SEPARABLE_COMPILATION ON)

add_executable(program main.cpp total.c)
target_link_libraries(program kernels CUDA::cudart CUDA::curand)

add_executable(without_cudart main.cpp total.c)
target_include_directories(without_cudart PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
target_link_libraries(without_cudart kernels)

# Without C++ sources, CMake links in another way.
add_executable(only_cuda arch.cu)
set_target_properties(only_cuda PROPERTIES CUDA_ARCHITECTURES 75)
