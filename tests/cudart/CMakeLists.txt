# Programs about the CUDA runtime API that are no conformance cases: a GPU lacks the feature, would
# crash, or needs a frontend or a time that those do not get. NAME.cu must print NAME.out.

set(jitcu ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/jitcu)

function(add_cudart_test frontend name)
  add_test(NAME cudart/${frontend}/${name}
           COMMAND ${PROJECT_SOURCE_DIR}/tests/conformance/run-case ${jitcu}
                   ${CMAKE_CURRENT_SOURCE_DIR}/${name}.cu --frontend ${frontend} ${ARGN})
  set_tests_properties(cudart/${frontend}/${name} PROPERTIES TIMEOUT 120
                       ENVIRONMENT "OMP_NUM_THREADS=2;OMP_WAIT_POLICY=passive")
endfunction()

foreach(name eight_threads faults_name_the_kernel older_spellings references_match_objects
        refused_by_name sleeping_kernel_overlaps stale_handles texture_rounding_rules texture_sweep)
  add_cudart_test(native ${name})
endforeach()
foreach(frontend native clang)
  add_cudart_test(${frontend} reference_knows_its_format)
  add_cudart_test(${frontend} per_thread_default_stream -DCUDA_API_PER_THREAD_DEFAULT_STREAM)
  add_cudart_test(${frontend} managed_survives_linking
                  ${CMAKE_CURRENT_SOURCE_DIR}/managed_survives_linking_first.cu)
endforeach()
add_cudart_test(clang references_match_objects)
add_cudart_test(clang surface_references)

# AddressSanitizer holds freed memory back on purpose.
if(NOT JITCU_SANITIZE)
  add_cudart_test(native memory_stays_flat)
endif()
if(LLVM_MAJOR GREATER_EQUAL 22)
  add_cudart_test(auto child_launches)
endif()

add_test(NAME cudart/every-declared-call-exists
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/declared-calls ${PROJECT_SOURCE_DIR}/include/cuda
                 $<TARGET_FILE:jitcu-cudart>)

add_test(NAME cudart/check/bound_reference_is_no_leak
         COMMAND ${jitcu} check ${CMAKE_CURRENT_SOURCE_DIR}/bound_reference_is_no_leak.cu)
set_tests_properties(cudart/check/bound_reference_is_no_leak PROPERTIES ENVIRONMENT JITCU_CACHE_DIR=)
