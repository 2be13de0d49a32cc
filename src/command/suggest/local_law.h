/* A fitted law to first order: the laws a small step from it, and what the fit knows of them. */
#ifndef IFIT_COMMAND_SUGGEST_LOCAL_LAW_H
#define IFIT_COMMAND_SUGGEST_LOCAL_LAW_H

#include "infer/design.h"
#include "result/fit.h"

typedef struct {
  const ifit_fit_result *fit;
  const char *label; /* in a comparison, or else the law's name */
  ifit_contact contact;
  ifit_posterior posterior; /* over the coordinates of the search */
  const double *steps;      /* along each coordinate */
  ifit_contact *moved;      /* the law after each step */
} ifit_local_law;

/* `contact` is the fit's law. Rejects a fit without intervals, or one whose numbers are missing. */
bool ifit_local_law_init(ifit_local_law *law, const ifit_fit_result *fit,
                         const ifit_contact *contact, ifit_arena *arena, ifit_error *error);

enum { IFIT_MOST_FREE_PARAMETERS = IFIT_FORM_COUNT * IFIT_MAX_PARAMETERS };

/* The parameters that measurements could narrow, in both forms. */
typedef struct {
  int count;
  const char *names[IFIT_MOST_FREE_PARAMETERS];
  const double *gradients[IFIT_MOST_FREE_PARAMETERS];
  bool undetermined[IFIT_MOST_FREE_PARAMETERS];
} ifit_free_parameters;

/* False if the arena fails. */
bool ifit_list_free_parameters(const ifit_local_law *law, ifit_free_parameters *parameters,
                               ifit_arena *arena);

#endif
