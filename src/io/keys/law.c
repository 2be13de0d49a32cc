#include "io/keys.h"

const ifit_key ifit_law_keys[] = {
    {NULL},
};
