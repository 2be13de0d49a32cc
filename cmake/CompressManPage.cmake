# CPack runs this on the staged files, because Debian keeps man pages compressed.
file(GLOB_RECURSE pages "${CPACK_TEMPORARY_DIRECTORY}/*/impactfit.1")
if(pages AND CPACK_GENERATOR STREQUAL "DEB")
  execute_process(COMMAND gzip -9n ${pages})
endif()
