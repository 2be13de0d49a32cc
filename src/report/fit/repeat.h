/* The section on how to get the result again. */
#ifndef IFIT_REPORT_FIT_REPEAT_H
#define IFIT_REPORT_FIT_REPEAT_H

#include "report/fit/writer.h"

void ifit_add_repeat(const ifit_report_writer *w);

#endif
