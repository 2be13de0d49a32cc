#include "io/keys.h"

const ifit_key ifit_material_keys[] = {
    {NULL},
};
