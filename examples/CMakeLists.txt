# Builds the examples against an installed impactfit:
#   cmake -S THIS_FOLDER -B build && cmake --build build
cmake_minimum_required(VERSION 3.21)
project(impactfit_examples LANGUAGES C)
find_package(impactfit 0.1 REQUIRED)

file(GLOB sources *.c)
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE impactfit::impactfit m)
endforeach()
