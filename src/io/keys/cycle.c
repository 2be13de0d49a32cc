#include "io/keys.h"

const ifit_key ifit_cycle_keys[] = {
    {"contact-point", NULL, IFIT_KEY_SINGLE, IFIT_FOR_EXPERIMENT, "LENGTH",
     "where a cycle touches (default: estimated)"},
    {"attached", NULL, IFIT_KEY_SINGLE, IFIT_FOR_EXPERIMENT, "[yes|no]",
     "a cycle's specimen is fixed to the machine, and is pulled as well as pushed"},
    {NULL},
};
