#include "infer/estimate.h"

const char *const ifit_standing_names[] = {"fixed",        "determined", "at-bound",
                                           "undetermined", "",           NULL};
const char *const ifit_method_names[] = {"none",      "linear",    "profile",
                                         "bootstrap", "posterior", NULL};
