#include "io/keys.h"

const ifit_key ifit_file_keys[] = {
    {NULL},
};
