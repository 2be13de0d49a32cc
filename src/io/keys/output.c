#include "io/keys.h"

const ifit_key ifit_output_keys[] = {
    {"force", NULL, IFIT_KEY_SINGLE,
     IFIT_FOR_FIT | IFIT_FOR_REPORT | IFIT_FOR_BOUNCE | IFIT_FOR_SHAKE | IFIT_FOR_EXPORT |
         IFIT_FOR_BATCH,
     "[yes|no]", "replace files that impactfit did not write"},
    {NULL},
};
