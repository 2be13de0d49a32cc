#include "core/keys.h"

const ifit_key ifit_export_keys[] = {
    {NULL},
};
