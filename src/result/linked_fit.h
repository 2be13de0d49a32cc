/* A fit with links, under given conditions. */
#ifndef IFIT_RESULT_LINKED_FIT_H
#define IFIT_RESULT_LINKED_FIT_H

#include "infer/bands.h"
#include "law/link/links.h"
#include "result/fit.h"

/* It points into itself, so it must not be moved. */
typedef struct {
  ifit_link_set set;
  ifit_links links;
  ifit_contact contact;
  bool has_spread;
  ifit_spread spread;
} ifit_linked_fit;

/* The linked law of a fit, whose plain law is `law`, from `arena`. `origin` names the fit in
 * messages. NULL comes with an error. */
const ifit_linked_fit *ifit_linked_fit_new(const ifit_fit_result *fit, const ifit_law *law,
                                           const char *origin, ifit_arena *arena,
                                           ifit_error *error);

/* A parameter under the conditions. The interval is its band, which is open if the fit has none. */
ifit_estimate ifit_estimate_under(const ifit_linked_fit *linked, ifit_parameter_id id,
                                  const double *conditions);

/* Turns a shallow copy of that fit into one of the plain law under the conditions, which must
 * outlast it: its parameters, the laws of its bands, and its draws. Whatever predicts from a fit
 * can then take it. What it changes, it first copies to the arena. */
bool ifit_take_fit_under(ifit_fit_result *fit, const ifit_linked_fit *linked,
                         const double *conditions, ifit_arena *arena, ifit_error *error);

#endif
