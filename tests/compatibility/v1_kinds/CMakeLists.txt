# Built as a user builds it: the public headers and the shared library, and nothing else.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(compatibility_v1_kinds ${sources})
target_link_libraries(compatibility_v1_kinds PRIVATE impactfit_shared m)
target_compile_options(compatibility_v1_kinds PRIVATE -Werror=incompatible-pointer-types
                       -Werror=int-conversion -Werror=implicit-function-declaration)
add_test(NAME compatibility_v1_kinds COMMAND compatibility_v1_kinds ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(compatibility_v1_kinds PROPERTIES TIMEOUT 400 ENVIRONMENT OMP_NUM_THREADS=1)
