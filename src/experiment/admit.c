#include "experiment/admit.h"

#include "experiment/plausible.h"

#include <string.h>

static bool add_doubt(const ifit_table *table, const ifit_experiment_settings *settings,
                      ifit_error *error) {
  ifit_text doubt = {0};
  if (error && error->status == IFIT_BAD_INPUT && !strstr(error->message, "--column") &&
      ifit_doubt_units(table, settings, NULL, 0, &doubt)) {
    const ifit_error cause = *error;
    (void)ifit_reject(error, "%s. %s", cause.message, ifit_text_view(&doubt));
  }
  ifit_text_free(&doubt);
  return false;
}

bool ifit_admit(const ifit_table *table, const ifit_experiment_settings *settings,
                bool picks_impacts, bool loaded, ifit_warnings *warnings, ifit_error *error) {
  if (!loaded)
    return add_doubt(table, settings, error);
  if (settings->impact.setting && !picks_impacts)
    return ifit_reject(error,
                       "%s: %s is no record of separate impacts; choose a part of it with --lines, "
                       "from those that `impactfit inspect` lists",
                       settings->impact.setting->origin, ifit_table_name(table));
  ifit_warn_of_units(table, settings, NULL, 0, warnings);
  return true;
}
