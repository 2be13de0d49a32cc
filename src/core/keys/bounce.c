#include "core/keys.h"

const ifit_key ifit_bounce_keys[] = {
    {NULL},
};
