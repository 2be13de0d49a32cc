#include "io/keys.h"

const ifit_key ifit_cycle_keys[] = {
    {"contact-point", NULL, IFIT_KEY_SINGLE, IFIT_FOR_EXPERIMENT, "LENGTH",
     "where a cycle touches (default: estimated)"},
    {NULL},
};
