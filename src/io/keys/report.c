#include "io/keys.h"

const ifit_key ifit_report_keys[] = {
    {"out", NULL, IFIT_KEY_SINGLE, IFIT_FOR_REPORT, "DIR",
     "where to write (default: the folder of a result.json)"},
    {"threads", NULL, IFIT_KEY_SINGLE, IFIT_FOR_REPORT, "N",
     "threads to use (default: one a core)"},
    {"seed", NULL, IFIT_KEY_SINGLE, IFIT_FOR_REPORT, "N",
     "has no effect: nothing in a report is random"},
    {NULL},
};
