#include "sim/imposed.h"

IFIT_DECLARE_VARIANTS(const ifit_imposer, ifit_imposer);
static const ifit_imposer *const imposers[IFIT_ISA_COUNT] = IFIT_VARIANTS(ifit_imposer);

void ifit_impose(const ifit_motion *motion, const ifit_imposed_job *jobs, size_t count) {
  imposers[jobs->contact->law->isa]->impose(motion, jobs, count);
}
