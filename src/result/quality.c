#include "result/quality.h"

#include <stddef.h>

const char *const ifit_grade_names[] = {"", "close", "fair", "rough", "poor", NULL};
