cmake_minimum_required(VERSION 3.20)
project(jitcu VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Runs unmodified CUDA programs on a CPU")

option(JITCU_WERROR "Treat compiler warnings as errors" OFF)
option(JITCU_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(JITCU_TESTS "Build the tests" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

add_compile_definitions(_GNU_SOURCE JITCU_VERSION_TEXT="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes)
if(JITCU_WERROR)
  add_compile_options(-Werror)
endif()
if(JITCU_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=undefined)
  add_link_options(-fsanitize=address,undefined)
endif()
include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)

# A layer is all the C under one folder. It may use only the layers that it names.
function(jitcu_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

foreach(folder support frontend jit runtime cudart tools)
  add_subdirectory(${folder})
endforeach()
include(cmake/Install.cmake)

if(JITCU_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
