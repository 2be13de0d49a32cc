#include "io/keys.h"

const ifit_key ifit_specimen_keys[] = {
    {NULL},
};
