#include "io/keys.h"

const ifit_key ifit_specimen_keys[] = {
    {"group", NULL, IFIT_KEY_SINGLE, IFIT_FOR_READING | IFIT_FOR_EXPERIMENT, "COLUMN|file|none",
     "which measurements share a specimen (default: a column named specimen)"},
    {"specimen", NULL, IFIT_KEY_SINGLE,
     IFIT_FOR_EXPERIMENT | IFIT_FOR_SIMULATION | IFIT_FOR_BOUNCE | IFIT_FOR_SHAKE | IFIT_FOR_EXPORT,
     "NAME", "the specimen that a whole experiment measured, or whose fitted law to use"},
    {"vary", NULL, IFIT_KEY_LIST, IFIT_FOR_FIT | IFIT_FOR_COMPARISON, "NAME,...|none",
     "parameters that scatter between specimens (default: as the data show)"},
    {"separate", NULL, IFIT_KEY_LIST, IFIT_FOR_FIT | IFIT_FOR_COMPARISON, "NAME,...",
     "parameters of which each specimen has its own, unrelated value"},
    {NULL},
};
