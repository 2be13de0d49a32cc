#include "io/keys.h"

enum { USE = IFIT_FOR_SHAKE };

const ifit_key ifit_shake_keys[] = {
    {"cor", NULL, IFIT_KEY_SINGLE, USE, "LIST", "the ball's restitution, from 0 to below 1"},
    {"tau-corr", NULL, IFIT_KEY_SINGLE, USE, "LIST", "the plate's correlation time, in 1/Omega_c"},
    {"lambda", NULL, IFIT_KEY_SINGLE, USE, "LIST", "its strength, sigma_w^2 / (g sigma_h)"},
    {"control", NULL, IFIT_KEY_SINGLE, USE, "LIST",
     "or the control parameter, lambda V_WB / alpha"},

    {"frequency", NULL, IFIT_KEY_SINGLE, USE, "LIST", "or a real shaker: its centre frequency"},
    {"bandwidth", NULL, IFIT_KEY_SINGLE, USE, "LIST", "its full width at half power, in Hz"},
    {"rms-height", NULL, IFIT_KEY_SINGLE, USE, "LIST", "the standard deviation of its height"},
    {"gravity", NULL, IFIT_KEY_SINGLE, USE, "ACCELERATION", "default 9.81 m/s^2"},

    {"from", NULL, IFIT_KEY_SINGLE, USE, "RESULT", "on a real shaker, take cor(v) from a fit"},
    {"model", NULL, IFIT_KEY_SINGLE, USE, "NAME", "or from this law; see `impactfit models`"},
    {"set", NULL, IFIT_KEY_MAP_LIST, USE, "NAME=VALUE,...", "its physical or base parameters"},
    {"mass", NULL, IFIT_KEY_SINGLE, USE, "MASS", "mass of the ball, for the law (default 1 kg)"},

    {"sticking", NULL, IFIT_KEY_SINGLE, USE, "RULE",
     "relative (default) to the plate, or absolute, as in the paper"},
    {"flights", NULL, IFIT_KEY_SINGLE, USE, "N", "flights a run (default 100000)"},
    {"until", NULL, IFIT_KEY_SINGLE, USE, "TIME",
     "a run's time limit, in 1/Omega_c; for a real shaker, in seconds"},

    {"out", NULL, IFIT_KEY_SINGLE, USE, "DIR", "write a report there"},
    {"title", NULL, IFIT_KEY_SINGLE, USE, "TEXT", "the title of the report"},
    {"seed", NULL, IFIT_KEY_SINGLE, USE, "N", "seed of the plate's noise (default 1)"},
    {"threads", NULL, IFIT_KEY_SINGLE, USE, "N", "threads to use (default: one a core)"},
    {NULL},
};
