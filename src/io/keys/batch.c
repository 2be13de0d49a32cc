#include "io/keys.h"

const ifit_key ifit_batch_keys[] = {
    {"study", NULL, IFIT_KEY_SINGLE, IFIT_FOR_BATCH, "FILE",
     "fit this study to each input, in place of its own data file"},
    {"list", NULL, IFIT_KEY_SINGLE, IFIT_FOR_BATCH, "FILE", "more inputs, one a line"},
    {"out", NULL, IFIT_KEY_SINGLE, IFIT_FOR_BATCH, "DIR",
     "where to write, and to resume from (default out/batch)"},
    {"threads", NULL, IFIT_KEY_SINGLE, IFIT_FOR_BATCH, "N",
     "threads in each process (default: one a core)"},
    {NULL},
};
