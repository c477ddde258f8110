file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(jitcu-nvcc ${sources})
target_link_libraries(jitcu-nvcc PRIVATE jitcu jitcu_support ${CMAKE_DL_LIBS})
target_compile_definitions(jitcu-nvcc PRIVATE JITCU_OPENMP_LIBRARY="${LLVM_LIBDIR}/libomp.so")
add_dependencies(jitcu-nvcc jitcu-cudart)

# Build systems look for a toolkit in NVIDIA's layout. Ours is a folder of links, jitcu/toolkit
# beside the libraries. The arguments lead from the libraries to the programs and to the headers.
function(lay_out_toolkit top to_programs to_headers)
  file(MAKE_DIRECTORY ${top}/bin ${top}/lib64)
  file(CREATE_LINK ../../../${to_programs}/jitcu-nvcc ${top}/bin/nvcc SYMBOLIC)
  file(CREATE_LINK ../../${to_headers}/jitcu/cuda ${top}/include SYMBOLIC)
  foreach(soname libjitcu.so.${PROJECT_VERSION_MAJOR} libjitcu-cudart.so.${PROJECT_VERSION_MAJOR})
    file(CREATE_LINK ../../../${soname} ${top}/lib64/${soname} SYMBOLIC)
  endforeach()
  file(CREATE_LINK ../../../libjitcu-cudart.so ${top}/lib64/libcudart.so SYMBOLIC)
  # A linker looks for a script's input beside the script, so no -L is needed.
  foreach(script libcudart_static.a libcuda.so libcurand.so libnvToolsExt.so)
    file(WRITE ${top}/lib64/${script} "INPUT(libcudart.so)\n")
  endforeach()
  file(WRITE ${top}/lib64/libcudadevrt.a "!<arch>\n")
endfunction()

lay_out_toolkit(${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/jitcu/toolkit ../bin ../include)

file(RELATIVE_PATH to_programs ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_BINDIR})
file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
lay_out_toolkit(${CMAKE_CURRENT_BINARY_DIR}/toolkit ${to_programs} ${to_headers})
install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/toolkit DESTINATION ${CMAKE_INSTALL_LIBDIR}/jitcu)
