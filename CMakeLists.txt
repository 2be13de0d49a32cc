cmake_minimum_required(VERSION 3.18)
project(impactfit VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Fits contact laws to collision measurements")

set(IFIT_IS_TOP OFF)
if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(IFIT_IS_TOP ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

option(IFIT_TESTS "Build the tests, where cmocka is installed" ${IFIT_IS_TOP})
option(IFIT_BENCH "Build the benchmarks" OFF)
option(IFIT_STRICT "Treat compiler warnings as errors" OFF)
option(IFIT_SANITIZE "Build with ASan and UBSan" OFF)

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)

file(GLOB IFIT_SOURCES CONFIGURE_DEPENDS src/*/*.c src/*/*/*.c)
list(FILTER IFIT_SOURCES EXCLUDE REGEX "/src/(law/laws|sim/lanes)/[^/]*$")
set(IFIT_CLI_SOURCES ${IFIT_SOURCES})
list(FILTER IFIT_CLI_SOURCES INCLUDE REGEX "/src/cli/[^/]*$")
list(FILTER IFIT_SOURCES EXCLUDE REGEX "/src/cli/[^/]*$")

add_library(impactfit STATIC ${IFIT_SOURCES})
add_library(impactfit::impactfit ALIAS impactfit)
target_include_directories(impactfit PUBLIC include PRIVATE src)
target_compile_definitions(impactfit PRIVATE IFIT_VERSION="${PROJECT_VERSION}")
target_link_libraries(impactfit PRIVATE ifit_dependencies)

include(cmake/Variants.cmake)

# The command sees the public headers and nothing else.
add_executable(impactfit_command ${IFIT_CLI_SOURCES})
set_target_properties(impactfit_command PROPERTIES OUTPUT_NAME impactfit)
target_link_libraries(impactfit_command PRIVATE impactfit)

if(IFIT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(IFIT_BENCH)
  add_subdirectory(bench)
endif()
