# Benchmarks draw their cases from the tests' generators, and time the library as it ships.
file(GLOB programs CONFIGURE_DEPENDS *.c)
foreach(source ${programs})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ifit_test_support)
endforeach()
