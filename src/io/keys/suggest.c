#include "io/keys.h"

enum { USE = IFIT_FOR_SUGGESTION };

const ifit_key ifit_suggest_keys[] = {
    {"speed", NULL, IFIT_KEY_SINGLE, USE, "LIST",
     "the speeds that the rig can reach (default: the measured range)"},
    {"measure", "quantities", IFIT_KEY_LIST, USE, "NAME,...",
     "what it measures: cor, duration, peak_force, max_compression"},
    {"noise", NULL, IFIT_KEY_MAP_LIST, USE, "NAME=SD,...",
     "such as cor=0.005,duration=2% (default: as in the result)"},
    {"count", NULL, IFIT_KEY_SINGLE, USE, "N", "how many impacts to plan (default 5)"},
    {"goal", NULL, IFIT_KEY_SINGLE, USE, "NAME",
     "narrow the parameters, or separate a comparison's two leaders"},
    {"mass", NULL, IFIT_KEY_SINGLE, USE, "MASS", "mass of the body (default: the study's)"},
    {"mass2", NULL, IFIT_KEY_SINGLE, USE, "MASS", "mass of a second, free body"},
    {"gravity", NULL, IFIT_KEY_SINGLE, USE, "ACCELERATION",
     "gravity presses the contact (default: the study's loading)"},
    {"incline", NULL, IFIT_KEY_SINGLE, USE, "ANGLE", "gravity presses it along a slope"},
    {"push", NULL, IFIT_KEY_SINGLE, USE, "FORCE", "a constant force presses it"},
    {"push-table", NULL, IFIT_KEY_SINGLE, USE, "FILE", "a force that changes in time"},
    {"friction", NULL, IFIT_KEY_SINGLE, USE, "ACCELERATION", "rolling friction"},
    {"seed", NULL, IFIT_KEY_SINGLE, USE, "N", "accepted; a suggestion uses no random numbers"},
    {"threads", NULL, IFIT_KEY_SINGLE, USE, "N", "accepted; a suggestion needs one thread"},
    {NULL},
};
