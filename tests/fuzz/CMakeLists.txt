# libFuzzer targets. They need clang, so each is built only when asked for by name.
function(add_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;FLAGS")
  list(TRANSFORM arg_SOURCES PREPEND ${PROJECT_SOURCE_DIR}/)
  file(GLOB sources ${arg_SOURCES} ${PROJECT_SOURCE_DIR}/support/*.c)
  add_custom_target(fuzz-${name}
                    COMMAND ${LLVM_BINDIR}/clang -std=gnu17 -O1 -g -D_GNU_SOURCE
                            -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=undefined
                            -I${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/${name}.c ${sources}
                            ${arg_FLAGS} -o fuzz-${name}
                    VERBATIM)
endfunction()

add_fuzzer(readers SOURCES runtime/elf.c tools/jitcu/launch/npy.c FLAGS -lelf)
add_fuzzer(frontend SOURCES frontend/native/*.c frontend/native/*/*.c
           FLAGS -I${LLVM_INCLUDEDIR} ${LLVM_LIBRARY} "-DFUZZ_HEADERS=\"${CMAKE_CURRENT_SOURCE_DIR}/cuda\"")
