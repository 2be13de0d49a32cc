#include "result/motion/result.h"

ifit_destination ifit_motion_destination(const ifit_motion_result *result, const char *folder) {
  return (ifit_destination){folder, result->kind, result->force, &result->source_path, 1};
}

bool ifit_check_motion_folder(const ifit_motion_result *result, const char *folder,
                              ifit_error *error) {
  const ifit_destination to = ifit_motion_destination(result, folder);
  return ifit_destination_check(&to, error);
}
