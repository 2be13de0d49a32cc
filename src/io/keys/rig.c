#include "io/keys.h"

const ifit_key ifit_rig_keys[] = {
    {NULL},
};
