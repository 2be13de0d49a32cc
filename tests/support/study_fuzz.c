#include "support/study_fuzz.h"
#include "law/catalogue.h"

#include "io/constraint_settings.h"
#include "io/limit_settings.h"
#include "io/study_file.h"

#include <string.h>

const char *try_study(const char *path, const char *bytes, size_t size) {
  static ifit_constraints constraints;
  ifit_limits limits;
  ifit_error error = {IFIT_OK, ""};
  ifit_study *study = ifit_study_new();
  if (!study)
    return "out of memory";
  study->path = path;
  const bool read =
      ifit_study_parse(study, bytes, size, &error) &&
      ifit_limits_read(&limits, ifit_law_at(0, IFIT_PORTABLE), 1, &study->options, &error) &&
      ifit_constraints_read(&constraints, &limits, &study->options, &error);
  ifit_study_free(study);
  if (read)
    return NULL;
  if (error.status != IFIT_BAD_INPUT)
    return "a refusal was not reported as bad input";
  return strstr(error.message, "line ") || strstr(error.message, "--") ? NULL
                                                                       : "a refusal named no place";
}
