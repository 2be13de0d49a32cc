/* The figures of the profile likelihood. */
#ifndef IFIT_REPORT_FIT_PROFILES_H
#define IFIT_REPORT_FIT_PROFILES_H

#include "report/fit/writer.h"

void ifit_add_profiles(const ifit_report_writer *w);

#endif
