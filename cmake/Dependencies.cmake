find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(IFIT_PACKAGES REQUIRED IMPORTED_TARGET
                  nlopt gsl jansson yaml-0.1 libmd libzip expat)

# libcsv ships neither a CMake package nor a pkg-config file.
find_path(IFIT_CSV_INCLUDE csv.h REQUIRED)
find_library(IFIT_CSV_LIBRARY csv REQUIRED)

add_library(ifit_dependencies INTERFACE)
target_include_directories(ifit_dependencies SYSTEM INTERFACE ${IFIT_CSV_INCLUDE})
target_link_libraries(ifit_dependencies INTERFACE
                      PkgConfig::IFIT_PACKAGES ${IFIT_CSV_LIBRARY} Threads::Threads m)
