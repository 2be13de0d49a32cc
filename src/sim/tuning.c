#include "sim/tuning.h"

#include "sim/impact.h"

#include <math.h>
#include <string.h>

static const ifit_accuracy accuracy = {1e-10, .find_peak = true, .searching = true};

/* A search aims at a miss this small, and accepts one that the integrator's own error explains. */
static const double aim = 1e-10, close_enough = 1e-7;

/* A dimensionless loss below this changes cor by less than that. */
static const double least_loss = 1e-8;

/* The time scale lies within this factor of the one that the outcome suggests. */
static const double time_reach = 1e3;

enum { STEPS_A_DECADE = 3, MOST_REFINEMENTS = 60 };

typedef struct {
  ifit_contact *contact;
  ifit_given given[IFIT_MAX_PARAMETERS];
  const ifit_wanted_impact *wanted;
  ifit_outcome outcome; /* of the last trial */
  ifit_range seen;      /* the restitutions of all trials */
} tuning;

/* Makes a trial, and returns its miss: NaN where there is no such law. */
typedef double trial(tuning *t, double value);

/* The Illinois form of false position, in the logarithm, between two misses of opposite sign. */
static bool refine(tuning *t, trial *miss_at, double a, double miss_a, double b, double miss_b) {
  for (int i = 0; i < MOST_REFINEMENTS && fabs(miss_b) > aim; i++) {
    const double next = b * pow(a / b, miss_b / (miss_b - miss_a)), miss = miss_at(t, next);
    if (miss * miss_b < 0) {
      a = b;
      miss_a = miss_b;
    } else {
      miss_a /= 2;
    }
    b = next;
    miss_b = miss;
  }
  return fabs(miss_b) < close_enough;
}

/* Leaves the lowest root in a range as the last trial. */
static bool find_root(tuning *t, trial *miss_at, ifit_range range) {
  const int steps = (int)ceil(STEPS_A_DECADE * log10(range.high / range.low));
  double before = NAN, miss_before = NAN;
  for (int i = 0; i <= steps; i++) {
    const double here = range.low * pow(range.high / range.low, (double)i / steps);
    const double miss = miss_at(t, here);
    if (fabs(miss) < close_enough ||
        (miss * miss_before < 0 && refine(t, miss_at, before, miss_before, here, miss)))
      return true;
    before = here;
    miss_before = miss;
  }
  return false;
}

static bool collide(tuning *t) {
  static const ifit_loading none = {0};
  if (!ifit_complete_contact(t->contact, t->given, NULL))
    return false;
  ifit_integrate(&(ifit_job){t->contact, &none, t->wanted->speed}, 1, &accuracy, &t->outcome);
  return t->outcome.ending != IFIT_GAVE_UP;
}

/* `value` is dimensionless at the wanted speed. */
static void set_slot(tuning *t, int slot, double value) {
  const ifit_contact *contact = t->contact;
  t->given[slot].value =
      value / pow(t->wanted->speed, ifit_speed_power(contact->law, contact->base, slot));
}

static double miss_of_cor(tuning *t, double loss) {
  set_slot(t, t->wanted->loss_slot, loss);
  if (!collide(t))
    return NAN;
  const double cor = fmax(0, t->outcome.cor);
  t->seen = (ifit_range){fmin(t->seen.low, cor), fmax(t->seen.high, cor)};
  return t->outcome.cor - t->wanted->outputs[IFIT_COR].value;
}

/* With the stiffness as it stands. */
static bool tune_loss(tuning *t) {
  if (!t->wanted->outputs[IFIT_COR].setting)
    return collide(t) && t->outcome.ending == IFIT_ENDED_APART;
  const ifit_range search = t->contact->law->parameters[t->wanted->loss_slot].search;
  if (search.low == 0 && fabs(miss_of_cor(t, 0)) < close_enough)
    return true;
  return find_root(t, miss_of_cor, (ifit_range){fmax(search.low, least_loss), search.high});
}

/* The logarithm of the factor by which the time scale is too long, if nothing else changed. */
static double miss_of_size(tuning *t, double time) {
  const ifit_output output = ifit_sizing_output(t->wanted);
  set_slot(t, ifit_stiffness_slot(t->contact->law), time);
  if (!tune_loss(t))
    return NAN;
  const double excess =
      log(ifit_output_value(&t->outcome, output) / t->wanted->outputs[output].value);
  return output == IFIT_PEAK_FORCE ? -excess : excess;
}

/* In an impact's own units, a duration is about 3, and the depth and the force about 1. */
static double suggested_time(const tuning *t) {
  const ifit_output output = ifit_sizing_output(t->wanted);
  const double value = t->wanted->outputs[output].value, speed = t->wanted->speed;
  if (output == IFIT_DURATION)
    return value / M_PI;
  return output == IFIT_MAX_COMPRESSION ? value / speed : t->contact->mass * speed / value;
}

/* One step in proportion is exact, unless a parameter with a unit was given. */
static bool tune_stiffness(tuning *t) {
  const double time = suggested_time(t), miss = miss_of_size(t, time);
  if (isfinite(miss) && fabs(miss_of_size(t, time / exp(miss))) < close_enough)
    return true;
  return find_root(t, miss_of_size, (ifit_range){time / time_reach, time * time_reach});
}

static bool refuse(const tuning *t, ifit_error *error) {
  const ifit_law *law = t->contact->law;
  const ifit_stated *cor = &t->wanted->outputs[IFIT_COR];
  if (cor->setting && t->seen.low <= t->seen.high &&
      (cor->value < t->seen.low || cor->value > t->seen.high))
    return ifit_reject(error,
                       "%s: no value of %s gives cor = %.9g at %.6g m/s: with its other values, %s "
                       "gives from %.4g to %.4g",
                       cor->setting->origin, law->parameters[t->wanted->loss_slot].physical,
                       cor->value, t->wanted->speed, law->name, t->seen.low, t->seen.high);
  const ifit_output output = ifit_sizing_output(t->wanted);
  return ifit_reject(error, "with its other values, %s cannot give %s = %.9g at %.6g m/s",
                     law->name, ifit_output_name(output), t->wanted->outputs[output].value,
                     t->wanted->speed);
}

ifit_output ifit_sizing_output(const ifit_wanted_impact *wanted) {
  ifit_output output = IFIT_OUTPUT_COUNT - 1;
  while (output > IFIT_COR && !wanted->outputs[output].setting)
    output--;
  return output;
}

const ifit_setting *ifit_tuned_by(const ifit_wanted_impact *wanted, const ifit_law *law, int slot) {
  if (slot != ifit_stiffness_slot(law))
    return slot == wanted->loss_slot ? wanted->outputs[IFIT_COR].setting : NULL;
  const ifit_output output = ifit_sizing_output(wanted);
  return output == IFIT_COR ? NULL : wanted->outputs[output].setting;
}

bool ifit_check_wanted(ifit_output output, double value, ifit_error *error) {
  return (value > 0 && (output != IFIT_COR || value <= 1)) ||
         ifit_reject(error, "%s = %.9g is not admissible: it must be above 0%s",
                     ifit_output_name(output), value, output == IFIT_COR ? ", and at most 1" : "");
}

bool ifit_tune_contact(ifit_contact *contact, const ifit_given *given,
                       const ifit_wanted_impact *wanted, ifit_error *error) {
  const ifit_law *law = contact->law;
  if (wanted->speed == 0)
    return ifit_complete_contact(contact, given, error);
  tuning t = {contact, .wanted = wanted, .seen = {INFINITY, -INFINITY}};
  for (int slot = 0; slot < law->parameter_count; slot++) {
    const ifit_setting *setting = ifit_tuned_by(wanted, law, slot);
    t.given[slot] = setting ? (ifit_given){setting, IFIT_BASE} : given[slot];
    if (law->parameters[slot].nature < IFIT_STIFFNESS)
      contact->base[slot] = given[slot].value;
  }
  if (!ifit_check_all_given(law, t.given, error))
    return false;
  const bool is_sized = ifit_sizing_output(wanted) != IFIT_COR;
  return (is_sized ? tune_stiffness(&t) : tune_loss(&t)) || refuse(&t, error);
}
