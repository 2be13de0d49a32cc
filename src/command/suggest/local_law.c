#include "command/suggest/local_law.h"

#include "command/suggest/stored.h"
#include "law/values.h"
#include "result/edits.h"

#include <math.h>
#include <string.h>

static bool reject_without_intervals(const ifit_fit_result *fit, ifit_error *error) {
  const char *reason = "this result is from a release that kept too little of them; fit again";
  if (fit->unfinished)
    reason = "this fit was interrupted before it had them; run it again";
  else if (fit->uncertainty == IFIT_BY_NONE)
    reason = "this result has none; fit again without --uncertainty none";
  return ifit_reject(error, "a suggestion needs the fit's intervals, and %s", reason);
}

static bool is_full_row(ifit_list row, size_t count) {
  return row.count == count && ifit_are_numbers(row.values, count);
}

static bool is_usable(const ifit_local_result *local, const ifit_law *law) {
  const size_t n = local->count;
  if (!ifit_are_numbers(local->steps, n) || !ifit_are_numbers(local->room, n))
    return false;
  for (size_t j = 0; j < n; j++) {
    if (local->steps[j] == 0 || local->room[j] <= 0)
      return false;
    if (!is_full_row(local->laws[j], (size_t)law->parameter_count) ||
        !is_full_row(local->information[j], n))
      return false;
  }
  return true;
}

/* False if the arena fails, or if the information is beyond double precision. */
static bool take_neighbours(ifit_local_law *law, const ifit_local_result *local,
                            ifit_arena *arena) {
  const size_t n = local->count;
  double *information = IFIT_NEW(arena, double, (n * n));
  law->steps = local->steps;
  law->moved = IFIT_NEW(arena, ifit_contact, n);
  if (arena->failed)
    return false;
  for (size_t j = 0; j < n; j++) {
    law->moved[j] = law->contact;
    memcpy(law->moved[j].base, local->laws[j].values, local->laws[j].count * sizeof(double));
    memcpy(information + j * n, local->information[j].values, n * sizeof(double));
  }
  return ifit_posterior_init(&law->posterior, n, information, local->room, arena);
}

bool ifit_local_law_init(ifit_local_law *law, const ifit_fit_result *fit,
                         const ifit_contact *contact, ifit_arena *arena, ifit_error *error) {
  const bool has_label = fit->place && *fit->place->label;
  *law = (ifit_local_law){fit, has_label ? fit->place->label : contact->law->name, *contact};
  const ifit_region_result *region = fit->inference.region;
  if (!region || !region->local)
    return reject_without_intervals(fit, error);
  if (!is_usable(region->local, contact->law) || !take_neighbours(law, region->local, arena))
    return arena->failed ? ifit_no_memory(error) : ifit_reject_stored("inference.local", error);
  const char *edited = ifit_edited_parameter(fit, contact->law);
  return !edited ||
         ifit_reject(error,
                     "a suggestion needs the fit's intervals, and this result was edited: with the "
                     "stored mass, %s is not the value that was fitted; fit again",
                     edited);
}

static void add_if_free(const ifit_local_law *law, ifit_parameter_id id,
                        ifit_free_parameters *parameters, ifit_arena *arena) {
  const char *name = ifit_parameter_name(law->contact.law, id);
  const ifit_standing standing = ifit_stored_standing(law->fit, id.form, name);
  double *gradient = IFIT_NEW(arena, double, law->posterior.dimension);
  if (!gradient || standing == IFIT_IS_FIXED)
    return;
  const double value = ifit_contact_value(&law->contact, id.slot, id.form);
  for (size_t j = 0; j < law->posterior.dimension; j++)
    gradient[j] = (ifit_contact_value(&law->moved[j], id.slot, id.form) - value) / law->steps[j];
  if (!isnormal(ifit_posterior_variance(&law->posterior, gradient)))
    return;
  const int index = parameters->count++;
  parameters->names[index] = name;
  parameters->gradients[index] = gradient;
  parameters->undetermined[index] = standing == IFIT_IS_UNDETERMINED;
}

/* A parameter without a unit is the same in both forms, and is listed once. */
bool ifit_list_free_parameters(const ifit_local_law *law, ifit_free_parameters *parameters,
                               ifit_arena *arena) {
  const ifit_law *definition = law->contact.law;
  parameters->count = 0;
  for (ifit_form form = 0; form < IFIT_FORM_COUNT; form++)
    for (int slot = 0; slot < definition->parameter_count; slot++)
      if (form == IFIT_PHYSICAL || definition->parameters[slot].nature >= IFIT_STIFFNESS)
        add_if_free(law, (ifit_parameter_id){slot, form}, parameters, arena);
  return !arena->failed;
}
