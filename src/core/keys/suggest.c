#include "core/keys.h"

const ifit_key ifit_suggest_keys[] = {
    {NULL},
};
