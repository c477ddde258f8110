# The error of each math function. SLEEF has other routines for a CPU without FMA, so those are
# swept too.
set(run ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/jitcu run)
add_test(NAME accuracy/every-float COMMAND ${run} ${CMAKE_CURRENT_SOURCE_DIR}/every_float.cu)
foreach(type float double)
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/${type}.cu)
  add_test(NAME accuracy/${type} COMMAND ${run} ${source})
  add_test(NAME accuracy/${type}-without-fma COMMAND ${run} --cpu x86-64-v2 ${source})
  set_tests_properties(accuracy/${type} accuracy/${type}-without-fma PROPERTIES LABELS extended)
endforeach()

# Intel's CPUs with AVX-512 take another way to the root.
add_test(NAME accuracy/roots COMMAND ${run} --optimize hot ${CMAKE_CURRENT_SOURCE_DIR}/roots.cu)
