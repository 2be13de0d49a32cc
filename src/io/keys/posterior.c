#include "io/keys.h"

const ifit_key ifit_posterior_keys[] = {
    {"prior", "priors", IFIT_KEY_MAP_LIST, IFIT_FOR_FIT, "NAME=PRIOR,...",
     "normal as 1.5+-0.1, log-normal as 1e6x/3, or uniform as 1:2"},
    {"draws", NULL, IFIT_KEY_SINGLE, IFIT_FOR_FIT, "N", "from the posterior (default 1000)"},
    {NULL},
};
