#include "io/report_settings.h"

#include "io/options.h"
#include "io/output_settings.h"
#include "io/threads.h"

#include <string.h>

bool ifit_read_report_settings(ifit_report_settings *settings, const ifit_options *options,
                               ifit_error *error) {
  if (!ifit_options_check_uses(options, IFIT_FOR_REPORT, "a report", error))
    return false;
  const ifit_setting *out = ifit_options_get(options, "out");
  settings->folder = out ? out->value : NULL;
  settings->listener = ifit_options_listener(options);
  return ifit_options_force(options, &settings->force, error) &&
         ifit_options_threads(options, &settings->threads, error);
}

const char *ifit_named_worksheet(const ifit_experiment_result *experiment) {
  const ifit_typed_settings *settings = &experiment->settings;
  for (size_t i = settings->count; i-- > 0;)
    if (strcmp(settings->items[i].key, "sheet") == 0)
      return settings->items[i].value;
  return "";
}
