#include "core/keys.h"

const ifit_key ifit_batch_keys[] = {
    {NULL},
};
