#include "result/motion/result.h"

#include "core/files.h"
#include "core/text.h"
#include "result/folder.h"

#include <unistd.h>

static bool folder_holds(const char *folder, int output) {
  ifit_text path = {0};
  ifit_text_printf(&path, "%s/%s", folder, ifit_output_file_names[output]);
  const bool held = access(ifit_text_view(&path), F_OK) == 0;
  ifit_text_free(&path);
  return held;
}

bool ifit_check_motion_folder(const char *folder, ifit_error *error) {
  if (!folder || !*folder)
    return ifit_reject(error, "a report needs a folder");
  if (folder_holds(folder, IFIT_RESULT_FILE) && folder_holds(folder, IFIT_REPORT_FILE))
    return ifit_reject(error,
                       "%s holds a fit, whose report would be written over; choose another folder "
                       "with --out",
                       folder);
  return ifit_check_folder(folder, error);
}
