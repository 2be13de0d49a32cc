include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(staging ${PROJECT_BINARY_DIR}/packaging)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/impactfit)
set(example_folder ${CMAKE_INSTALL_DATADIR}/impactfit)
set(manual_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/impactfit)
file(MAKE_DIRECTORY ${staging})

# Whoever has built the command has built all that is installed.
add_dependencies(impactfit_command impactfit_shared)
install(TARGETS impactfit_command impactfit_shared EXPORT impactfit
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES ${IFIT_PUBLIC_HEADERS} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/impactfit)

install(EXPORT impactfit NAMESPACE impactfit:: FILE impactfitTargets.cmake
        DESTINATION ${package_folder})
write_basic_package_version_file(${staging}/impactfitConfigVersion.cmake
                                 COMPATIBILITY AnyNewerVersion)
configure_file(packaging/impactfitConfig.cmake.in ${staging}/impactfitConfig.cmake @ONLY)
install(FILES ${staging}/impactfitConfig.cmake ${staging}/impactfitConfigVersion.cmake
        DESTINATION ${package_folder})

# Paths start from the file's own place, so that the installed tree can be moved.
file(RELATIVE_PATH IFIT_LIB_TO_INCLUDE ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH IFIT_LIB_TO_PREFIX ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_PREFIX})
string(JOIN " " IFIT_PC_OPTIONAL ${IFIT_OPTIONAL_LIBRARIES})
string(JOIN " " IFIT_PC_PRIVATE ${IFIT_PACKAGES_LDFLAGS} ${IFIT_OPTIONAL_FLAGS})
configure_file(packaging/impactfit.pc.in ${staging}/impactfit.pc @ONLY)
install(FILES ${staging}/impactfit.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(NOT CMAKE_CROSSCOMPILING)
  set(template ${PROJECT_SOURCE_DIR}/packaging/impactfit.1.in)
  set(script ${CMAKE_CURRENT_LIST_DIR}/WriteManPage.cmake)
  add_custom_command(TARGET impactfit_command POST_BUILD
                     COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:impactfit_command>
                             -DVERSION=${PROJECT_VERSION} -DTEMPLATE=${template}
                             -DOUTPUT=${staging}/impactfit.1 -P ${script}
                     BYPRODUCTS ${staging}/impactfit.1 VERBATIM)
  set_property(TARGET impactfit_command APPEND PROPERTY LINK_DEPENDS ${template} ${script})
  install(FILES ${staging}/impactfit.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

install(DIRECTORY examples datasets DESTINATION ${example_folder} PATTERN regenerate EXCLUDE)
file(GLOB studies CONFIGURE_DEPENDS fits/*)
foreach(study IN LISTS studies)
  # The measured data are not ours to distribute, and their studies are no use without them.
  file(STRINGS ${study} measured REGEX "\\.\\./data/")
  if(NOT measured)
    install(FILES ${study} DESTINATION ${example_folder}/fits)
  endif()
endforeach()

install(DIRECTORY docs DESTINATION ${manual_folder})
install(FILES README.md LICENSE packaging/copyright DESTINATION ${manual_folder})
# These keep the manual's links working.
foreach(folder examples datasets fits)
  file(RELATIVE_PATH target ${CMAKE_INSTALL_FULL_DATAROOTDIR}/doc/impactfit
       ${CMAKE_INSTALL_FULL_DATADIR}/impactfit/${folder})
  file(CREATE_LINK ${target} ${staging}/${folder} SYMBOLIC RESULT problem)
  if(NOT problem)
    install(FILES ${staging}/${folder} DESTINATION ${manual_folder})
  endif()
endforeach()
