/* How well a law fits and what the data determine, as numbers and as plain sentences. */
#ifndef IFIT_RESULT_VERDICT_H
#define IFIT_RESULT_VERDICT_H

#include "result/misfit.h"

typedef struct {
  size_t count;
  ifit_misfit *items;
} ifit_misfits;

/* The law against all the fitted experiments, or against all those that validate it. */
typedef struct {
  size_t experiment_count, points;
  /* One item a quantity. Each of its numbers is the worst over those experiments. */
  ifit_misfits worst;
  ifit_grade grade; /* of the worst quantity */
} ifit_agreement;

typedef struct {
  ifit_misfits *experiments; /* one for each of the fit's, with an item for each rms error */
  ifit_agreement fitted, predicted;

  const char *quality; /* a paragraph on those */
  size_t finding_count;
  const char **findings; /* paragraphs on what is determined and what was held fixed */
} ifit_fit_verdict;

/* It lasts as long as `fit` and `arena`. False if memory runs out. */
bool ifit_judge_fit(const ifit_fit_result *fit, ifit_fit_verdict *verdict, ifit_arena *arena);

#endif
