#include "result/rig.h"

const char *const ifit_rig_source_names[] = {"stated", "roughly", "fitted", "found", NULL};
