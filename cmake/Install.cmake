# What `cmake --install` and `cpack` deliver. No installed file names the prefix, so it can be moved.
include(CMakePackageConfigHelpers)

file(RELATIVE_PATH library_from_command ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(jitcu-command jitcu-nvcc PROPERTIES
                      INSTALL_RPATH $ORIGIN/${library_from_command})
set_target_properties(jitcu-cudart PROPERTIES INSTALL_RPATH $ORIGIN)
set_target_properties(jitcu-attach PROPERTIES INSTALL_RPATH $ORIGIN/..)
# An LLVM outside the system's folders must still be found.
set_target_properties(jitcu PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
set_target_properties(jitcu-cudart PROPERTIES EXPORT_NAME cudart)

install(TARGETS jitcu EXPORT jitcu INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS jitcu-cudart EXPORT jitcu INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/jitcu/cuda)
install(TARGETS jitcu-command jitcu-nvcc)
install(TARGETS jitcu-attach LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/jitcu NAMELINK_SKIP)

file(GLOB public_headers CONFIGURE_DEPENDS include/*.h)
install(FILES ${public_headers} TYPE INCLUDE)
install(DIRECTORY include/cuda DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/jitcu)
install(FILES docs/jitcu.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs examples TYPE DOC USE_SOURCE_PERMISSIONS PATTERN jitcu.1 EXCLUDE)

# find_package(jitcu). The libraries are shared and hide what they link, so it needs nothing else.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/jitcu)
install(EXPORT jitcu NAMESPACE jitcu:: FILE jitcuConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(jitcuConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/jitcuConfigVersion.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH include_from_library ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/jitcu.pc.in jitcu.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/jitcu.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The jitcu authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY ${PROJECT_DESCRIPTION})
set(CPACK_PACKAGE_DESCRIPTION [[
jitcu compiles CUDA kernels to vector code and runs them on every core, with
no GPU and no NVIDIA software. It also profiles them as a GPU would, finds
their races and stray accesses, and can be embedded as a C library.]])
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# Programs include the C library's headers. Only those in C++ need clang.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libc6-dev)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang-${LLVM_MAJOR}, g++")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libomp-${LLVM_MAJOR}-dev, libthrust-dev, libcub-dev")
include(CPack)
