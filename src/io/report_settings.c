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

static void add_choice(ifit_text *text, const ifit_typed_settings *settings, const char *key) {
  for (size_t i = settings->count; i-- > 0;)
    if (strcmp(settings->items[i].key, key) == 0) {
      ifit_text_printf(text, ", %s %s", key, settings->items[i].value);
      return;
    }
}

void ifit_add_part_of_file(ifit_text *text, const ifit_experiment_result *experiment) {
  add_choice(text, &experiment->settings, "sheet");
  add_choice(text, &experiment->settings, "run");
  if (experiment->specimen && *experiment->specimen)
    ifit_text_printf(text, ", specimen %s", experiment->specimen);
}
