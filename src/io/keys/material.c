#include "io/keys.h"

enum { PREDICTING = IFIT_FOR_SIMULATION | IFIT_FOR_BOUNCE | IFIT_FOR_SHAKE };

const ifit_key ifit_material_keys[] = {
    {"radius", NULL, IFIT_KEY_SINGLE, IFIT_FOR_EXPERIMENT, "LENGTH",
     "radius of the body: gives E and the material's other constants"},
    {"radius", NULL, IFIT_KEY_SINGLE, PREDICTING, "LENGTH",
     "radius of the body: rescales a fit, and lets --set take E"},
    {"radius2", NULL, IFIT_KEY_SINGLE, IFIT_FOR_EXPERIMENT | PREDICTING, "LENGTH",
     "of the other body (default: flat, or with --mass2 the same)"},
    {"at-speed", NULL, IFIT_KEY_SINGLE, PREDICTING | IFIT_FOR_EXPORT, "SPEED",
     "where --set cor=0.5,duration=2ms is to hold (default 1 m/s)"},
    {NULL},
};
