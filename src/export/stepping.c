#include "export/stepping.h"

#include "law/program.h"

#include <math.h>

/* A contact that lasts this many times what was expected, plus this many steps, has stuck. */
enum { PATIENCE = 10, SPARE_STEPS = 100 };

/* The touches of an envelope take about this many steps in all, for each that it may try. */
enum { STEPS_A_PHASE = 64, STATED_PHASES = 128 };

/* A touch just before a step's end. */
static const double first_phase = 1e-6;

typedef struct {
  double values[IFIT_MAX_NAMES]; /* in the order of a law's program, so x and v come first */
  double release;                /* of a simulator's law */
} motion;

static void start_equations(const ifit_contact *contact, double speed, double *values) {
  const ifit_law_program *p = contact->law->program;
  values[p->first_given + IFIT_GIVEN_MASS] = contact->mass;
  values[p->first_given + IFIT_GIVEN_SPEED] = speed;
  for (int slot = 0; p->first_parameter + slot < p->first_line; slot++)
    values[p->first_parameter + slot] = slot < contact->law->parameter_count
                                            ? ifit_contact_value(contact, slot, IFIT_PHYSICAL)
                                            : contact->gauge;
}

/* Each *_force function gives the force for one step, and is false once the contact is over. This
 * one also advances the internal states, by Euler's method. */
static bool equations_force(const ifit_stepper *s, double *values, double *force) {
  const ifit_law *law = s->contact->law;
  const ifit_law_program *p = law->program;
  double *given = values + p->first_given, rates[IFIT_MAX_INTERNAL];
  given[IFIT_GIVEN_DEEPEST] = fmax(given[IFIT_GIVEN_DEEPEST], values[IFIT_X]);
  given[IFIT_GIVEN_LOADING] = values[IFIT_V] >= 0;
  for (int i = p->first_line; i < p->name_count; i++)
    values[i] = ifit_expr_value(p->lines[i], values);
  double hold = law->outlasts ? ifit_expr_value(p->release, values) : values[IFIT_X];
  *force = values[p->force];
  if (!law->pulls && *force <= 0)
    hold = *force = 0;
  for (int k = 0; k < law->state_count - IFIT_INTERNAL; k++)
    rates[k] = ifit_expr_value(p->rates[k], values);
  for (int k = 0; k < law->state_count - IFIT_INTERNAL; k++)
    values[IFIT_INTERNAL + k] += s->step * rates[k];
  return values[IFIT_V] >= 0 || hold > 0;
}

/* The new speed w solves m (w - u) = -h (x + h w) (k + c w), where u is what it would be without
 * the contact. Both factors are positive at the larger root if they are at u. */
static double implicit_force(const ifit_stepper *s, double x, double v) {
  const double h = s->step, mass = s->contact->mass, k = s->law->k, c = s->law->c;
  const double u = v + h * s->gravity;
  if (x + h * u <= 0 || k + c * u <= 0)
    return 0;
  const double square = h * h * c, linear = mass + h * (h * k + c * x), rest = h * k * x - mass * u;
  const double w = -2 * rest / (linear + sqrt(linear * linear - 4 * square * rest));
  return mass * (u - w) / h;
}

static bool simulator_force(const ifit_stepper *s, const motion *now, double *force) {
  const double x = now->values[IFIT_X], v = now->values[IFIT_V];
  if (x <= now->release)
    return false;
  *force = s->implicit ? implicit_force(s, x, v) : ifit_power_law_force(s->law, x, v);
  *force += s->relief * s->contact->mass * s->gravity;
  if (s->law->shape.pulls || *force > 0)
    return true;
  *force = 0;
  return v >= 0 || s->gravity > 0; /* which can bring the force back */
}

/* In free flight the update keeps v (v + g h) - 2 g x, which is the square of the speed at x = 0.
 */
static double flight_speed(const ifit_stepper *s, double x, double v) {
  return sqrt(fmax(0, v * (v + s->gravity * s->step) - 2 * s->gravity * x));
}

ifit_outcome ifit_stepped_impact(const ifit_stepper *stepper, double speed, double duration,
                                 double phase) {
  const double h = stepper->step, most_steps = PATIENCE * duration / h + SPARE_STEPS;
  motion now = {{phase * speed * h, speed}};
  double *x = &now.values[IFIT_X], *v = &now.values[IFIT_V];
  if (stepper->law)
    now.release = ifit_power_law_release(stepper->law);
  else
    start_equations(stepper->contact, speed, now.values);
  const double arrival = flight_speed(stepper, *x, *v);
  ifit_outcome outcome = {IFIT_ENDED_TOGETHER};
  for (; outcome.steps < most_steps; outcome.steps++) {
    double force = 0;
    outcome.max_compression = fmax(outcome.max_compression, *x);
    if (stepper->law ? !simulator_force(stepper, &now, &force)
                     : !equations_force(stepper, now.values, &force)) {
      outcome.ending = IFIT_ENDED_APART;
      outcome.cor = flight_speed(stepper, *x, *v) / arrival;
      break;
    }
    const bool was_parting = *v < 0;
    *v += h * (stepper->gravity - force / stepper->contact->mass);
    *x += h * *v;
    outcome.duration += h;
    outcome.turning_time += *v > 0 ? h : 0;
    outcome.peak_force = fmax(outcome.peak_force, force);
    if (!isfinite(*v) || (was_parting && *v > 0))
      break;
  }
  outcome.cor = isfinite(*v) ? outcome.cor : INFINITY;
  return outcome;
}

static void widen(ifit_range *range, double value) {
  *range = (ifit_range){fmin(range->low, value), fmax(range->high, value)};
}

ifit_envelope ifit_stepped_envelope(const ifit_stepper *stepper, double speed, double duration,
                                    int phases) {
  const int count = (int)fmax(3, phases * fmin(1, STEPS_A_PHASE * stepper->step / duration));
  const ifit_range empty = {INFINITY, -INFINITY};
  ifit_envelope all = {empty, empty, empty};
  for (int i = 0; i < count; i++) {
    const ifit_outcome outcome =
        ifit_stepped_impact(stepper, speed, duration, fmax(first_phase, i / (count - 1.0)));
    widen(&all.cor, outcome.cor);
    widen(&all.duration, outcome.duration);
    widen(&all.peak_force, outcome.peak_force);
    all.max_compression = fmax(all.max_compression, outcome.max_compression);
  }
  return all;
}

double ifit_range_miss(ifit_range range, double value) {
  return fmax(range.high - value, value - range.low);
}

ifit_misses ifit_stepped_misses(const ifit_stepper *stepper, const ifit_sweep *sweep,
                                double stretch) {
  ifit_misses most = {0};
  for (size_t i = 0; i < IFIT_SWEEP; i += ifit_sweep_stride(sweep, IFIT_SWEEP)) {
    const ifit_outcome *ours = &sweep->outcomes[i];
    const ifit_envelope theirs =
        ifit_stepped_envelope(stepper, sweep->speeds[i], stretch * ours->duration, STATED_PHASES);
    /* Our cor falls steeply to 0 at a sticking speed, which may lie just below this one. */
    const bool may_stick = sweep->outcomes[i > 0 ? i - 1 : 0].ending != IFIT_ENDED_APART;
    most.cor = fmax(most.cor, ifit_range_miss(theirs.cor, may_stick ? 0 : fmax(ours->cor, 0)));
    if (ours->ending != IFIT_ENDED_APART)
      continue;
    most.duration =
        fmax(most.duration, ifit_range_miss(theirs.duration, ours->duration) / ours->duration);
    most.peak_force = fmax(most.peak_force,
                           ifit_range_miss(theirs.peak_force, ours->peak_force) / ours->peak_force);
  }
  return most;
}
