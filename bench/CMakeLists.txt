# Benchmarks draw their cases from the tests' generators, and time the library as it ships.
add_custom_target(benchmarks DEPENDS impactfit_command impactfit_shared)
file(GLOB programs CONFIGURE_DEPENDS *.c)
foreach(source ${programs})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ifit_test_support)
  add_dependencies(benchmarks ${name})
endforeach()

# The baselines get every advantage of the machine that runs them, and none of our warnings.
foreach(law shc maxwell)
  add_executable(gsl_${law} baselines/gsl_${law}.c)
  set_target_properties(gsl_${law} PROPERTIES COMPILE_OPTIONS "-O3;-march=native" C_EXTENSIONS ON)
  target_link_libraries(gsl_${law} PRIVATE gsl gslcblas m)
  add_dependencies(benchmarks gsl_${law})
endforeach()

# This one sets our AVX2 powers against glibc's.
find_library(IFIT_MVEC mvec)
if(IFIT_MVEC AND TARGET ifit_avx2)
  target_compile_options(step_cost PRIVATE -DIFIT_BUILD_AVX2 -mavx2 -mfma -ffp-contract=fast)
  target_link_libraries(step_cost PRIVATE ${IFIT_MVEC})
endif()
