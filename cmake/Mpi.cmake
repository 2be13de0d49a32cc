# Only the command links MPI, and it starts MPI only under a launcher.
if(NOT IFIT_MPI)
  return()
endif()

# Debian's mpicc comes without the headers, and FindMPI then ends the whole configuration.
set(status 0)
find_program(IFIT_MPICC mpicc)
mark_as_advanced(IFIT_MPICC)
if(IFIT_MPICC AND NOT MPI_C_COMPILER AND NOT MPI_HOME)
  execute_process(COMMAND ${IFIT_MPICC} -E -include mpi.h -x c /dev/null
                  RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
endif()
if(status EQUAL 0)
  find_package(MPI COMPONENTS C)
endif()

if(MPI_C_FOUND)
  find_package(Threads REQUIRED)
  target_compile_definitions(impactfit_command PRIVATE IFIT_WITH_MPI)
  target_link_libraries(impactfit_command PRIVATE MPI::MPI_C Threads::Threads)
elseif(IFIT_MPI MATCHES "^(AUTO|auto)$")
  message(STATUS "MPI is not installed, so `batch` runs on one machine")
else()
  message(FATAL_ERROR "IFIT_MPI is on, but MPI was not found; on Debian, install libopenmpi-dev")
endif()
