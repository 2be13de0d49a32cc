#include "io/output_settings.h"

bool ifit_options_force(const ifit_options *options, bool *force, ifit_error *error) {
  static const char *const answers[] = {"no", "yes", "false", "true", NULL};
  int answer = 0;
  const bool read = ifit_options_choice(options, "force", answers, &answer, error);
  *force = answer % 2 == 1;
  return read;
}
