#include "core/keys.h"

const ifit_key ifit_shake_keys[] = {
    {NULL},
};
