#include "model/population.h"

#include "core/algebra.h"
#include "model/linked_space.h"

#include <math.h>

void ifit_population_set(ifit_population *population, const double *covariance) {
  const size_t n = (size_t)population->scattered;
  for (size_t j = 0; j < n; j++)
    population->spread[j] = sqrt(covariance[j * n + j]);
  ifit_copy(population->factor, covariance, n * n);
  ifit_cholesky(population->factor, n);
}

int ifit_deviation_count(const ifit_population *population, size_t specimen) {
  if (!population || specimen == IFIT_NO_SPECIMEN)
    return 0;
  return specimen == 0 ? population->scattered : population->deviation_count;
}

bool ifit_deviates_by_factor(const ifit_law *law, int slot) {
  const ifit_nature nature = law->parameters[slot].nature;
  return nature == IFIT_STIFFNESS || nature == IFIT_AMOUNT;
}

static bool is_free_amount(const ifit_space *space, int slot) {
  const ifit_parameter *parameter = &space->limits->blank.law->parameters[slot];
  return space->coordinate[slot] >= 0 && parameter->nature == IFIT_AMOUNT &&
         !parameter->above_stiffness;
}

bool ifit_can_lead(const ifit_space *space, int slot) {
  int amounts = 0;
  for (int other = 0; other < space->limits->blank.law->parameter_count; other++)
    amounts += is_free_amount(space, other);
  return amounts > 1 && is_free_amount(space, slot);
}

bool ifit_follows_leader(const ifit_population *population, const ifit_space *space, int slot) {
  return population->leader > 0 && slot != population->leader - 1 && is_free_amount(space, slot);
}

/* The physical value of an amount that follows. `own` has the specimen's stiffness, and `u` is the
 * deviation of the amount `leader`. */
static double followed_value(const ifit_contact *typical, ifit_contact own, int slot, int leader,
                             double u) {
  own.base[slot] = typical->base[slot] * ifit_to_base(&own, leader, IFIT_PHYSICAL, exp(u)) /
                   ifit_to_base(typical, leader, IFIT_PHYSICAL, 1);
  return ifit_contact_value(&own, slot, IFIT_PHYSICAL);
}

/* Sets a physical value, or the nearest that is allowed. */
static void set_within(const ifit_space *space, ifit_contact *contact, int slot, double value) {
  const ifit_range allowed =
      ifit_space_allowed(space, contact, (ifit_parameter_id){slot, IFIT_PHYSICAL});
  contact->base[slot] =
      ifit_to_base(contact, slot, IFIT_PHYSICAL, fmax(allowed.low, fmin(allowed.high, value)));
  if (contact->law->parameters[slot].above_stiffness)
    contact->base[slot] = fmax(1, contact->base[slot]);
}

/* An exponent changes the unit of the parameters after it. One of those that deviates too starts
 * from the typical dimensionless value at the data's speed, so that its deviation is its own. */
static double deviated_scale(const ifit_space *space, const ifit_contact *typical,
                             ifit_contact *tilted, int slot, double u) {
  const double power = ifit_speed_power(typical->law, typical->base, slot) -
                       ifit_speed_power(typical->law, tilted->base, slot);
  tilted->base[slot] = typical->base[slot] * pow(space->scales.speed, power);
  return ifit_contact_value(tilted, slot, IFIT_PHYSICAL) * exp(u);
}

/* A balance that is free keeps its ratio to its amount, but for its own deviation. */
static double deviated_balance(const ifit_contact *typical, const ifit_contact *own, int slot,
                               double u) {
  const double amount = typical->base[slot - 1];
  const double ratio = amount > 0 ? typical->base[slot] / amount : 0;
  return (ratio + u) * ifit_contact_value(own, slot - 1, IFIT_PHYSICAL);
}

void ifit_deviate(const ifit_population *population, const ifit_space *space, const double *u,
                  ifit_contact *contact) {
  const ifit_contact typical = *contact;
  const ifit_law *law = typical.law;
  const int leader = population->leader - 1;
  ifit_contact tilted = typical;
  const double *own[IFIT_MAX_PARAMETERS] = {0};
  for (int j = 0; j < population->deviation_count; j++)
    own[population->slot[j]] = &u[j];
  for (int i = 0; i < law->parameter_count; i++) {
    const int slot = space->order[i];
    const ifit_given *fixed = &space->limits->fixed[slot];
    if (fixed->setting && fixed->form == IFIT_BASE)
      continue;
    if (space->derived[slot]) {
      contact->base[slot] = ifit_derived_base(contact, slot);
      continue;
    }
    double value = ifit_contact_value(&typical, slot, IFIT_PHYSICAL);
    const bool scales = ifit_deviates_by_factor(law, slot);
    if (law->parameters[slot].nature == IFIT_BALANCE && !fixed->setting)
      value = deviated_balance(&typical, contact, slot, own[slot] ? *own[slot] : 0);
    else if (ifit_follows_leader(population, space, slot) && own[leader])
      value = followed_value(&typical, *contact, slot, leader, *own[leader]) *
              (own[slot] ? exp(*own[slot]) : 1);
    else if (own[slot])
      value =
          scales ? deviated_scale(space, &typical, &tilted, slot, *own[slot]) : value + *own[slot];
    set_within(space, contact, slot, value);
    if (!scales)
      tilted.base[slot] = contact->base[slot];
  }
}

void ifit_whiten_deviations(const ifit_population *population, double *u) {
  ifit_solve_lower(population->factor, (size_t)population->scattered, u);
}
