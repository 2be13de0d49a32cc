#include "io/result_text.h"

#include "io/result_schema.h"

bool ifit_reject_damaged(const char *origin, const char *fault, ifit_error *error) {
  return ifit_reject(error, "%s: the result is damaged: %s. Restore the file, or run the fit again",
                     origin, fault);
}

bool ifit_result_check_whole(const ifit_result *result, ifit_error *error) {
  return !result->incomplete || ifit_reject_damaged(result->origin, result->incomplete, error);
}

void ifit_write_result_json(const ifit_result *result, ifit_text *text) {
  if (result->stored)
    ifit_text_add(text, result->stored);
  else if (result->comparison)
    ifit_schema_write(&ifit_comparison_schema, result, text);
  else
    ifit_schema_write(&ifit_fit_schema, result->fits, text);
}
