# Benchmarks draw their cases from the tests' generators, and time the library as it ships.
file(GLOB programs CONFIGURE_DEPENDS *.c)
foreach(source ${programs})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ifit_test_support)
endforeach()

# The baselines get every advantage of the machine that runs them, and none of our warnings.
foreach(law shc maxwell)
  add_executable(gsl_${law} baselines/gsl_${law}.c)
  set_target_properties(gsl_${law} PROPERTIES COMPILE_OPTIONS "-O3;-march=native" C_EXTENSIONS ON)
  target_link_libraries(gsl_${law} PRIVATE PkgConfig::IFIT_PACKAGES m)
endforeach()
