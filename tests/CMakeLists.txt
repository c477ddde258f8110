# Each folder below holds one kind of test, and says how it runs.
file(GLOB kinds CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(kind ${kinds})
  get_filename_component(folder ${kind} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
