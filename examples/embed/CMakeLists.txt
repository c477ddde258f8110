# A project of its own, which builds against an installed jitcu:
#   cmake -S examples/embed -B hosts -DCMAKE_PREFIX_PATH=PREFIX && cmake --build hosts
cmake_minimum_required(VERSION 3.20)
project(jitcu_hosts LANGUAGES C CXX)

find_package(jitcu 0.1 REQUIRED)

foreach(source minimal.c formula.c templates.cpp)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE jitcu::jitcu)
endforeach()
