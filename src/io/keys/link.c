#include "io/keys.h"

const ifit_key ifit_link_keys[] = {
    {NULL},
};
