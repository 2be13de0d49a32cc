#include "experiment/impacts/order.h"

static int compare(double a, double b) {
  return (a > b) - (a < b);
}

static int by_own(const ifit_conditions *a, const ifit_conditions *b) {
  for (int place = 0; place < IFIT_CONDITION_PLACES && a != b; place++)
    if (a->of[place] != b->of[place])
      return compare(a->of[place], b->of[place]);
  return 0;
}

int ifit_impacts_by_contact(const impact_conditions *a, const impact_conditions *b) {
  return a->mass != b->mass ? compare(a->mass, b->mass) : by_own(a->own, b->own);
}

int ifit_impacts_by_loading(const impact_conditions *a, const impact_conditions *b) {
  if (a->by_height != b->by_height)
    return compare(a->by_height, b->by_height);
  if (a->mass == b->mass && a->acceleration != b->acceleration)
    return compare(a->acceleration, b->acceleration);
  return ifit_impacts_by_contact(a, b);
}

int ifit_impacts_by_conditions(const void *left, const void *right) {
  const impact_conditions *a = left, *b = right;
  const int order = ifit_impacts_by_loading(a, b);
  return order ? order : compare(a->speed, b->speed);
}
