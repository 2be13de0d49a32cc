/* AICc is that of Hurvich and Tsai (1989), and BIC that of Schwarz (1978). */
#include "infer/criteria.h"

#include "core/algebra.h"

#include <math.h>

bool ifit_merit_judge(ifit_merit *merit, double points) {
  const double k = merit->estimates, spare = points - k - 1;
  merit->aicc = merit->deviance + 2 * k + 2 * k * (k + 1) / fmax(spare, 0.5);
  merit->bic = merit->deviance + k * log(fmax(points, 1));
  return spare >= 0.5;
}

bool ifit_is_simpler(const ifit_merit *a, const ifit_merit *b) {
  return a->parameters != b->parameters ? a->parameters < b->parameters : a->searched < b->searched;
}

void ifit_merits_order(const ifit_merit *merits, int count, int *order) {
  for (int i = 0; i < count; i++) {
    int place = i;
    for (; place > 0 && merits[order[place - 1]].aicc > merits[i].aicc; place--)
      order[place] = order[place - 1];
    order[place] = i;
  }
  int simplest = 0;
  for (int i = 1; i < count && merits[order[i]].aicc <= merits[order[0]].aicc + IFIT_TIE; i++)
    simplest = ifit_is_simpler(&merits[order[i]], &merits[order[simplest]]) ? i : simplest;
  for (; simplest > 0; simplest--) {
    const int held = order[simplest];
    order[simplest] = order[simplest - 1];
    order[simplest - 1] = held;
  }
}

/* The sum of the autocorrelations, until they sink into their own noise. Unlike the first one
 * alone, that also sees a slow drift under white noise. Long lags are sampled. */
double ifit_correlation_length(const double *residuals, size_t count, double most) {
  const double squares = ifit_dot(residuals, residuals, count), noise = 2 / sqrt((double)count);
  double length = 1;
  for (size_t lag = 1, stride = 1; lag < count && length < most; lag += stride) {
    const double correlation = ifit_dot(residuals, residuals + lag, count - lag) / squares;
    if (!(correlation > noise))
      break;
    stride = 1 + lag / 16;
    length += 2 * correlation * (double)stride;
  }
  return fmax(1, fmin(length, most));
}
