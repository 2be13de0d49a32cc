find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(IFIT_PACKAGES REQUIRED IMPORTED_TARGET
                  nlopt gsl jansson yaml-0.1 nettle libzip expat)

# libcsv ships neither a CMake package nor a pkg-config file.
find_path(IFIT_CSV_INCLUDE csv.h REQUIRED)
find_library(IFIT_CSV_LIBRARY csv REQUIRED)

add_library(ifit_dependencies INTERFACE)
target_include_directories(ifit_dependencies SYSTEM INTERFACE ${IFIT_CSV_INCLUDE})
target_link_libraries(ifit_dependencies INTERFACE
                      PkgConfig::IFIT_PACKAGES ${IFIT_CSV_LIBRARY} Threads::Threads m)

set(IFIT_OPTIONAL_LIBRARIES "")
set(IFIT_OPTIONAL_FLAGS "")

# A format whose library is left out is refused by its name, with the package that would add it.
function(ifit_optional_format name module package what)
  set(IFIT_${name} AUTO CACHE STRING "Read ${what}: AUTO, ON or OFF")
  set_property(CACHE IFIT_${name} PROPERTY STRINGS AUTO ON OFF)
  if(NOT IFIT_${name})
    message(STATUS "IFIT_${name} is OFF, so impactfit will not read ${what}")
    return()
  endif()
  pkg_check_modules(IFIT_${name}_PACKAGE QUIET IMPORTED_TARGET ${module})
  if(IFIT_${name}_PACKAGE_FOUND)
    target_link_libraries(ifit_dependencies INTERFACE PkgConfig::IFIT_${name}_PACKAGE)
    target_compile_definitions(ifit_dependencies INTERFACE IFIT_HAVE_${name})
    string(TOLOWER ${name} component)
    set(IFIT_OPTIONAL_LIBRARIES ${IFIT_OPTIONAL_LIBRARIES} ${component} PARENT_SCOPE)
    set(IFIT_OPTIONAL_FLAGS ${IFIT_OPTIONAL_FLAGS} ${IFIT_${name}_PACKAGE_LDFLAGS} PARENT_SCOPE)
  elseif(IFIT_${name} STREQUAL AUTO)
    message(STATUS "Without ${package}, impactfit will not read ${what}")
  else()
    message(FATAL_ERROR "IFIT_${name} is ON, but ${module} was not found; install ${package}")
  endif()
endfunction()
ifit_optional_format(MATIO "matio;zlib" libmatio-dev "MATLAB's .mat files")
ifit_optional_format(SNDFILE sndfile libsndfile1-dev "sound recordings")

# A shared matio is loaded on first use. A linker that drops unused libraries then leaves it out.
if("matio" IN_LIST IFIT_OPTIONAL_LIBRARIES)
  get_target_property(libraries PkgConfig::IFIT_MATIO_PACKAGE INTERFACE_LINK_LIBRARIES)
  list(GET libraries 0 matio)
  file(REAL_PATH ${matio} matio)
  if(matio MATCHES "^(.*)/(libmatio\\.so\\.([0-9]+))[.0-9]*$")
    set_source_files_properties(
      src/table/mat/matio_calls.c PROPERTIES COMPILE_DEFINITIONS
      "IFIT_MATIO_FOLDER=\"${CMAKE_MATCH_1}\";IFIT_MATIO_SONAME=\"${CMAKE_MATCH_2}\"")
    set(IFIT_LOADED_PACKAGES libmatio${CMAKE_MATCH_3})
    target_link_libraries(ifit_dependencies INTERFACE ${CMAKE_DL_LIBS})
  endif()
endif()
