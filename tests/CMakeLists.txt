# The system's Python is the one that has the system's NumPy, whatever else is on the PATH.
find_program(PYTHON_WITH_NUMPY python3 HINTS /usr/bin REQUIRED)

# Each folder below holds one kind of test, and says how it runs.
file(GLOB kinds CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(kind ${kinds})
  get_filename_component(folder ${kind} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
