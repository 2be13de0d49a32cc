# Gives the library impactfit::impactfit and the program impactfit::command.
# The library is shared, so its own dependencies need not be found.
include("${CMAKE_CURRENT_LIST_DIR}/impactfitTargets.cmake")
