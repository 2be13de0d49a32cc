#include "io/keys.h"

const ifit_key ifit_record_keys[] = {
    {NULL},
};
