#include "sim/sticking.h"

#include "sim/impact.h"

#include <math.h>

/* Each round tries this many speeds side by side, and narrows the search as many times. A million
 * to one comes down to a part in ten million. */
enum { TRIALS = 16, ROUNDS = 7 };

static const ifit_accuracy accuracy = {1e-7, .searching = true};

double ifit_sticking_speed(const ifit_contact *contact, ifit_range speeds) {
  static const ifit_loading none = {0};
  for (int round = 0; round < ROUNDS; round++) {
    ifit_job jobs[TRIALS];
    ifit_outcome outcomes[TRIALS];
    for (int i = 0; i < TRIALS; i++)
      jobs[i] = (ifit_job){contact, &none,
                           speeds.low * pow(speeds.high / speeds.low, i / (TRIALS - 1.0))};
    ifit_integrate(jobs, TRIALS, &accuracy, outcomes);
    int first = 0;
    while (first < TRIALS && outcomes[first].ending == IFIT_ENDED_TOGETHER)
      first++;
    if (first < TRIALS && outcomes[first].ending == IFIT_GAVE_UP)
      return NAN;
    if (first == 0)
      return round == 0 ? 0 : speeds.low;
    if (first == TRIALS)
      return round == 0 ? INFINITY : speeds.high;
    speeds = (ifit_range){jobs[first - 1].speed, jobs[first].speed};
  }
  return sqrt(speeds.low * speeds.high);
}
