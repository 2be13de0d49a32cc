#include "io/keys.h"

const ifit_key ifit_law_keys[] = {
    {"law", "laws", IFIT_KEY_LIST,
     IFIT_FOR_FIT | IFIT_FOR_SIMULATION | IFIT_FOR_BOUNCE | IFIT_FOR_SHAKE | IFIT_FOR_EXPORT |
         IFIT_FOR_BATCH | IFIT_FOR_MODELS,
     "FILE", "a law of your own, as equations; it becomes the default"},
    {"to", NULL, IFIT_KEY_SINGLE, IFIT_FOR_MODELS, "yaml", "print the law as a file to start from"},
    {NULL},
};
