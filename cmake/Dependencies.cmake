# Finds the libraries that jitcu links, each as an imported target.

set(JITCU_LLVM "" CACHE STRING "The major version of LLVM to build with (default: 22, else 19)")
if(JITCU_LLVM)
  set(llvm_configs llvm-config-${JITCU_LLVM})
else()
  set(llvm_configs llvm-config-22 llvm-config-19 llvm-config)
endif()
find_program(LLVM_CONFIG NAMES ${llvm_configs} REQUIRED)

# llvm-config, not LLVM's CMake package, which would need a C++ compiler and LLVM's own dependencies.
foreach(fact version includedir libdir bindir)
  string(TOUPPER ${fact} name)
  execute_process(COMMAND ${LLVM_CONFIG} --${fact} OUTPUT_VARIABLE LLVM_${name}
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()
string(REGEX MATCH "^[0-9]+" LLVM_MAJOR ${LLVM_VERSION})
if(LLVM_MAJOR LESS 19)
  message(FATAL_ERROR "jitcu needs LLVM 22 or 19, but ${LLVM_CONFIG} is ${LLVM_VERSION}")
endif()
find_library(LLVM_LIBRARY NAMES LLVM-${LLVM_MAJOR} LLVM PATHS ${LLVM_LIBDIR} NO_DEFAULT_PATH REQUIRED)
# Debian keeps the real file among the system's. A run path into LLVM's own folder would also swap
# libgomp for LLVM's OpenMP library.
file(REAL_PATH ${LLVM_LIBRARY} llvm_file)
add_library(llvm INTERFACE IMPORTED)
target_include_directories(llvm SYSTEM INTERFACE ${LLVM_INCLUDEDIR})
target_link_libraries(llvm INTERFACE ${llvm_file})

find_package(Threads REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS C)
find_package(PkgConfig REQUIRED)
pkg_check_modules(elf REQUIRED IMPORTED_TARGET libelf)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(sleef REQUIRED IMPORTED_TARGET sleef)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
