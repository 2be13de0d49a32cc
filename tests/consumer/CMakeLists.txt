# A user's project, for scripts/test-install. It fetches impactfit from IMPACTFIT_GIT if that is
# set, and otherwise finds the installed package.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
enable_testing()

if(IMPACTFIT_GIT)
  include(FetchContent)
  FetchContent_Declare(impactfit GIT_REPOSITORY ${IMPACTFIT_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(impactfit)
else()
  find_package(impactfit 0.1 REQUIRED)
endif()

add_executable(consumer fit.c)
target_link_libraries(consumer PRIVATE impactfit::impactfit)
install(TARGETS consumer)
