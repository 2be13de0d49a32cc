#include "model/limits.h"

#include <math.h>

ifit_form ifit_leading_form(const ifit_limits *limits, int slot) {
  if (limits->fixed[slot].setting)
    return limits->fixed[slot].form;
  for (ifit_form form = 0; form < IFIT_MAX_FORMS; form++)
    if (form != IFIT_BASE && limits->bound[slot][form].setting)
      return form;
  return IFIT_BASE;
}

ifit_range ifit_leading_range(const ifit_limits *limits, int slot) {
  const ifit_given *fixed = &limits->fixed[slot];
  return fixed->setting ? (ifit_range){fixed->value, fixed->value}
                        : limits->bound[slot][ifit_leading_form(limits, slot)].range;
}

bool ifit_is_limited(const ifit_limits *limits, int slot) {
  const ifit_range range = ifit_leading_range(limits, slot);
  return isfinite(range.low) || isfinite(range.high);
}
