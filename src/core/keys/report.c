#include "core/keys.h"

const ifit_key ifit_report_keys[] = {
    {NULL},
};
