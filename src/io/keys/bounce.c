#include "io/keys.h"

enum { USE = IFIT_FOR_BOUNCE };

const ifit_key ifit_bounce_keys[] = {
    {"model", NULL, IFIT_KEY_SINGLE, USE, "NAME",
     "the contact law (see `impactfit models`), or one of a comparison's"},
    {"set", NULL, IFIT_KEY_MAP_LIST, USE, "NAME=VALUE,...", "its physical or base parameters"},
    {"from", NULL, IFIT_KEY_SINGLE, USE, "RESULT", "take the law and the mass from a result.json"},
    {"mass", NULL, IFIT_KEY_SINGLE, USE, "MASS", "mass of the body (default 1 kg)"},

    {"height", NULL, IFIT_KEY_SINGLE, USE, "LENGTH",
     "where the body starts; on an incline, along the slope"},
    {"speed", NULL, IFIT_KEY_SINGLE, USE, "SPEED",
     "its speed then, towards the surface (default 0)"},
    {"gravity", NULL, IFIT_KEY_SINGLE, USE, "ACCELERATION", "default 9.81 m/s^2"},
    {"incline", NULL, IFIT_KEY_SINGLE, USE, "ANGLE", "roll down a slope instead"},
    {"friction", NULL, IFIT_KEY_SINGLE, USE, "ACCELERATION", "rolling friction"},
    {"diameter", NULL, IFIT_KEY_SINGLE, USE, "LENGTH", "of a ball: turns on air drag"},
    {"drag-coefficient", NULL, IFIT_KEY_SINGLE, USE, "NUMBER", "default 0.5"},

    {"until", NULL, IFIT_KEY_SINGLE, USE, "TIME", "when to stop (default: at rest)"},
    {"contacts", NULL, IFIT_KEY_SINGLE, USE, "N", "the most contacts of a run (default 100000)"},
    {"sweep", "sweeps", IFIT_KEY_MAP, USE, "NAME=LIST",
     "vary a parameter, or a setting such as height; repeat it for a grid"},
    {"time-step", NULL, IFIT_KEY_SINGLE, USE, "TIME", "between a trajectory's rows, or their rate"},
    {"tolerance", NULL, IFIT_KEY_SINGLE, USE, "NUMBER", "of each contact (default 1e-9)"},

    {"out", NULL, IFIT_KEY_SINGLE, USE, "DIR", "write a report there"},
    {"title", NULL, IFIT_KEY_SINGLE, USE, "TEXT", "the title of the report"},
    {"seed", NULL, IFIT_KEY_SINGLE, USE, "N", "has no effect: nothing here is random"},
    {"threads", NULL, IFIT_KEY_SINGLE, USE, "N", "threads to use (default: one a core)"},
    {NULL},
};
