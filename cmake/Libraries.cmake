# The command and the tests link the static library. The shared one is what gets installed.
add_library(impactfit STATIC ${IFIT_OBJECTS})
add_library(impactfit_shared SHARED ${IFIT_OBJECTS})
foreach(library impactfit impactfit_shared)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${library} PRIVATE ifit_dependencies)
endforeach()
if(BUILD_SHARED_LIBS)
  add_library(impactfit::impactfit ALIAS impactfit_shared)
else()
  add_library(impactfit::impactfit ALIAS impactfit)
endif()

file(GLOB IFIT_PUBLIC_HEADERS CONFIGURE_DEPENDS include/impactfit/*.h)
set(IFIT_EXPORTS ${PROJECT_BINARY_DIR}/exports.map)
add_custom_command(OUTPUT ${IFIT_EXPORTS}
                   COMMAND ${CMAKE_COMMAND} -DHEADERS=${PROJECT_SOURCE_DIR}/include/impactfit
                           -DOUTPUT=${IFIT_EXPORTS} -P ${CMAKE_CURRENT_LIST_DIR}/WriteExports.cmake
                   DEPENDS ${IFIT_PUBLIC_HEADERS} ${CMAKE_CURRENT_LIST_DIR}/WriteExports.cmake
                   VERBATIM)
target_sources(impactfit_shared PRIVATE ${IFIT_EXPORTS})
target_link_options(impactfit_shared PRIVATE "LINKER:--version-script=${IFIT_EXPORTS}")

# Releases only add to the API, so the soname stays whatever the version.
set_target_properties(impactfit_shared PROPERTIES
                      OUTPUT_NAME impactfit EXPORT_NAME impactfit
                      VERSION ${PROJECT_VERSION} SOVERSION 0 LINK_DEPENDS ${IFIT_EXPORTS})
