#include "io/inspect_settings.h"

#include "io/output_settings.h"

bool ifit_read_inspection_settings(ifit_inspection_settings *settings, const ifit_options *options,
                                   ifit_error *error) {
  const ifit_setting *out = ifit_options_get(options, "out");
  *settings =
      (ifit_inspection_settings){ifit_options_get(options, "kind") != NULL, out ? out->value : NULL,
                                 .listener = ifit_options_listener(options)};
  return ifit_options_check_uses(options, IFIT_FOR_READING | IFIT_FOR_EXPERIMENT | IFIT_FOR_FIT,
                                 "inspect", error) &&
         ifit_options_force(options, &settings->force, error);
}
