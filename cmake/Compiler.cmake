set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes
                    -Wmissing-prototypes -Wcast-qual -Wwrite-strings -Wformat=2 -Wundef -Wvla
                    -Wno-missing-field-initializers
                    -fno-math-errno -fopenmp-simd)
if(NOT IFIT_IS_TOP)
  # A parent without a build type would otherwise get fits that are many times slower.
  add_compile_options($<$<CONFIG:>:-O2>)
endif()
if(IFIT_STRICT)
  add_compile_options(-Werror)
endif()
if(IFIT_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
