#include "io/keys.h"

const ifit_key ifit_posterior_keys[] = {
    {NULL},
};
