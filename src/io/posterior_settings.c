#include "io/posterior_settings.h"

#include <string.h>

const char *const ifit_uncertainty_names[] = {"auto",      "none",      "linear", "profile",
                                              "bootstrap", "posterior", NULL};

enum { FEWEST_DRAWS = 400, DEFAULT_DRAWS = 1000, MOST_DRAWS = 100000 };

bool ifit_read_draw_count(const ifit_options *options, size_t *count, ifit_error *error) {
  const ifit_setting *setting = ifit_options_get(options, "draws");
  const ifit_setting *method = ifit_options_get(options, "uncertainty");
  if (setting && (!method || strcmp(method->value, "bootstrap") == 0))
    return ifit_reject(error,
                       "%s: this needs --uncertainty posterior; a bootstrap takes --replicates",
                       setting->origin);
  long long asked = DEFAULT_DRAWS;
  if (!ifit_options_integer(options, "draws", FEWEST_DRAWS, MOST_DRAWS, &asked, error))
    return false;
  *count = (size_t)asked;
  return true;
}
