# Built as a user builds it: the public headers and the shared library, and nothing else.
file(GLOB sources CONFIGURE_DEPENDS v1/*.c)
add_executable(compatibility_v1 ${sources})
target_link_libraries(compatibility_v1 PRIVATE impactfit_shared m)
target_compile_options(compatibility_v1 PRIVATE -Werror=incompatible-pointer-types
                       -Werror=int-conversion -Werror=implicit-function-declaration)
add_test(NAME compatibility_v1 COMMAND compatibility_v1 ${CMAKE_CURRENT_SOURCE_DIR}/v1)
set_tests_properties(compatibility_v1 PROPERTIES TIMEOUT 400 ENVIRONMENT OMP_NUM_THREADS=1)
