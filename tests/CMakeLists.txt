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
  add_dependencies(${name} impactfit_command)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 400 SKIP_RETURN_CODE 77)
  # Again on the portable path, but for what only reads. Under sanitizers that takes too long.
  if(NOT IFIT_SANITIZE AND NOT name MATCHES "table|workbook|readers|number|units|flight|processor")
    add_test(NAME ${name}_portable COMMAND ${name})
    set_tests_properties(${name}_portable PROPERTIES TIMEOUT 400 SKIP_RETURN_CODE 77
                         ENVIRONMENT IMPACTFIT_ISA=portable)
  endif()
endforeach()

# Only compiled here, so that it keeps building; fuzz/run links it with libFuzzer.
add_library(fuzz_reader OBJECT fuzz/fuzz_reader.c)
target_link_libraries(fuzz_reader PRIVATE ifit_test_support)

# The example sees the public headers alone, as a user's program does.
add_executable(example_fit ../examples/fit.c)
target_link_libraries(example_fit PRIVATE impactfit::impactfit)
set_target_properties(example_fit PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(test_outputs example_fit)
