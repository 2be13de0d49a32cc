#include "experiment/impacts/order.h"

static int compare(double a, double b) {
  return (a > b) - (a < b);
}

int ifit_impacts_by_loading(const impact_conditions *a, const impact_conditions *b) {
  if (a->by_height != b->by_height)
    return compare(a->by_height, b->by_height);
  return a->mass != b->mass ? compare(a->mass, b->mass) : compare(a->acceleration, b->acceleration);
}

int ifit_impacts_by_conditions(const void *left, const void *right) {
  const impact_conditions *a = left, *b = right;
  const int order = ifit_impacts_by_loading(a, b);
  return order ? order : compare(a->speed, b->speed);
}
