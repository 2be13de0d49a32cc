#include "io/keys.h"

const ifit_key ifit_rig_keys[] = {
    {"rig", NULL, IFIT_KEY_MAP_LIST, IFIT_FOR_EXPERIMENT, "NAME=VALUE,...|none",
     "faults of the rig, as in lowpass=2kHz,gain=1+-2%,lag=fit (default: looked for)"},
    {"height", NULL, IFIT_KEY_SINGLE, IFIT_FOR_READING | IFIT_FOR_EXPERIMENT, "LENGTH",
     "of the fall before a record's impact, in place of --speed"},
    {NULL},
};
