pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
if(NOT CMOCKA_FOUND)
  message(STATUS "cmocka is not installed, so the tests are not built")
  return()
endif()

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(ifit_test_support STATIC ${support})
target_include_directories(ifit_test_support PUBLIC . ../src)
target_compile_definitions(ifit_test_support PUBLIC
                           IFIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           IFIT_BINARY_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(ifit_test_support PUBLIC impactfit ifit_dependencies PkgConfig::CMOCKA)

file(GLOB programs CONFIGURE_DEPENDS test_*.c)
foreach(source ${programs})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ifit_test_support)
  target_compile_options(${name} PRIVATE -O1) # they take longer to compile than their own code runs
  add_dependencies(${name} impactfit_command)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 400 SKIP_RETURN_CODE 77)
  # What tests the stepping code runs again on the portable path; under the sanitizers, only
  # what is quick.
  if(name MATCHES "^test_(impact_exact|simulate|law_equations|energy)$" OR
     (NOT IFIT_SANITIZE AND name MATCHES "^test_(impact|law_kinds|law_own|pulse$|fit_measured)"))
    add_test(NAME ${name}_portable COMMAND ${name})
    set_tests_properties(${name}_portable PROPERTIES TIMEOUT 400 SKIP_RETURN_CODE 77
                         ENVIRONMENT IMPACTFIT_ISA=portable)
  endif()
endforeach()

find_package(Python3 3.9 COMPONENTS Interpreter)
if(Python3_FOUND)
  file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
  foreach(script ${scripts})
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME ${name} COMMAND Python3::Interpreter -B ${script})
  endforeach()
endif()

# Python cannot load a library that was built with the sanitizers.
if(NOT IFIT_SANITIZE)
  add_test(NAME test_python COMMAND ${PROJECT_SOURCE_DIR}/python/tests/run ${PROJECT_BINARY_DIR})
  set_tests_properties(test_python PROPERTIES TIMEOUT 400 SKIP_RETURN_CODE 77)
endif()

# Only compiled here, so that it keeps building; fuzz/run links it with libFuzzer.
add_library(fuzz_reader OBJECT fuzz/fuzz_reader.c)
target_link_libraries(fuzz_reader PRIVATE ifit_test_support)

# The examples see the public headers alone, as a user's program does.
file(GLOB examples CONFIGURE_DEPENDS ../examples/*.c)
foreach(source ${examples})
  get_filename_component(name ${source} NAME_WE)
  add_executable(example_${name} ${source})
  target_link_libraries(example_${name} PRIVATE impactfit::impactfit m)
  set_target_properties(example_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endforeach()
