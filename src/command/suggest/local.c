/* A stored fit's neighbourhood, and the slopes of its parameters and predictions. */
#include "command/simulate/model.h"
#include "command/suggest/suggestion.h"
#include "io/json.h"
#include "law/values.h"

#include <math.h>
#include <string.h>

/* Differences over steps of about 1e-3 need this many digits. */
static const ifit_accuracy accuracy = {1e-10, .find_peak = true, .searching = true};

bool ifit_result_damaged(const char *key, ifit_error *error) {
  return ifit_reject(error, "the result is damaged: \"%s\" cannot be used; fit again", key);
}

bool ifit_read_numbers(const json_t *array, size_t count, double *numbers) {
  bool whole = json_is_array(array) && json_array_size(array) == count;
  for (size_t i = 0; i < count && whole; i++) {
    numbers[i] = ifit_json_value(json_array_get(array, i));
    whole = !isnan(numbers[i]);
  }
  return whole;
}

/* The law as it was fitted, whatever mass and loading the rig has. */
static bool read_contact(const ifit_adviser *a, ifit_local_law *law, ifit_error *error) {
  ifit_options laws_only = a->options ? *a->options : (ifit_options){0};
  laws_only.first = laws_only.last = NULL;
  ifit_model *model = ifit_model_build_json(law->fit, "the result", &laws_only, error);
  if (model)
    law->contact = model->contact;
  const bool read = model != NULL;
  ifit_model_free(model);
  return read;
}

static bool read_neighbours(const json_t *local, ifit_local_law *law) {
  const size_t n = json_array_size(json_object_get(local, "steps"));
  double information[IFIT_MAX_DIMENSION * IFIT_MAX_DIMENSION], room[IFIT_MAX_DIMENSION];
  bool whole = n <= IFIT_MAX_DIMENSION &&
               ifit_read_numbers(json_object_get(local, "steps"), n, law->steps) &&
               ifit_read_numbers(json_object_get(local, "room"), n, room);
  for (size_t j = 0; j < n && whole; j++) {
    law->moved[j] = law->contact;
    whole = law->steps[j] != 0 && room[j] > 0 &&
            ifit_read_numbers(json_array_get(json_object_get(local, "laws"), j),
                              (size_t)law->contact.law->parameter_count, law->moved[j].base) &&
            ifit_read_numbers(json_array_get(json_object_get(local, "information"), j), n,
                              information + j * n);
  }
  return whole && ifit_belief_init(&law->belief, (int)n, information, room);
}

bool ifit_local_law_read(const ifit_adviser *a, const json_t *fit, ifit_local_law *law,
                         ifit_error *error) {
  law->fit = fit;
  if (!read_contact(a, law, error))
    return false;
  const json_t *local = json_object_get(json_object_get(fit, "inference"), "local");
  if (local)
    return read_neighbours(local, law) || ifit_result_damaged("inference.local", error);
  const bool skipped = strcmp(ifit_json_text(fit, "uncertainty"), "none") == 0;
  return ifit_reject(error, "a suggestion needs the fit's intervals, and %s",
                     json_is_true(json_object_get(fit, "unfinished"))
                         ? "this fit was interrupted before it had them; run it again"
                     : skipped ? "this result has none; fit again without --uncertainty none"
                               : "this result is from a release that kept too little of them; "
                                 "fit again");
}

static void add_target(ifit_adviser *a, ifit_parameter_id id) {
  const ifit_local_law *law = &a->laws[0];
  const char *name = ifit_parameter_name(law->contact.law, id);
  const json_t *estimate = json_object_get(
      json_object_get(law->fit, id.form == IFIT_BASE ? "base" : "parameters"), name);
  const double value = ifit_contact_value(&law->contact, id.slot, id.form);
  ifit_point *slopes = &a->target_slopes[a->target_count];
  for (int j = 0; j < law->belief.dimension; j++)
    slopes->at[j] = (ifit_contact_value(&law->moved[j], id.slot, id.form) - value) / law->steps[j];
  const char *status = ifit_json_text(estimate, "status");
  if (strcmp(status, "fixed") != 0 && isnormal(ifit_belief_variance(&law->belief, slopes)))
    a->targets[a->target_count++] = (ifit_target){name, strcmp(status, "undetermined") == 0};
}

void ifit_adviser_aim(ifit_adviser *a) {
  const ifit_law *law = a->laws[0].contact.law;
  for (ifit_form form = 0; form < IFIT_FORM_COUNT; form++)
    for (int slot = 0; slot < law->parameter_count; slot++)
      if (form == IFIT_PHYSICAL || law->parameters[slot].nature >= IFIT_STIFFNESS)
        add_target(a, (ifit_parameter_id){slot, form});
}

/* Without a mass, a fit's base parameters hold for whatever mass the rig has. */
static ifit_contact on_rig(const ifit_adviser *a, const ifit_local_law *law, ifit_contact contact) {
  if (json_is_true(json_object_get(law->fit, "per_kilogram")))
    contact.mass = a->rig.mass;
  return ifit_contact_with_mass(&contact, a->rig.mass);
}

/* False unless the bodies separate, under the law and under its neighbours. */
static bool predict(const ifit_adviser *a, int index, ifit_forecast *forecast) {
  const ifit_local_law *law = &a->laws[index];
  const int n = law->belief.dimension;
  ifit_contact contacts[IFIT_MAX_DIMENSION + 1];
  ifit_job jobs[IFIT_MAX_DIMENSION + 1] = {{0}};
  ifit_outcome outcomes[IFIT_MAX_DIMENSION + 1];
  for (int j = 0; j <= n; j++) {
    contacts[j] = on_rig(a, law, j < n ? law->moved[j] : law->contact);
    jobs[j] = (ifit_job){&contacts[j], &a->rig.loading, forecast->speed};
  }
  ifit_integrate(jobs, (size_t)n + 1, &accuracy, outcomes);
  bool apart = outcomes[n].ending == IFIT_ENDED_APART;
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++) {
    const double value = forecast->value[index][output] = ifit_output_value(&outcomes[n], output);
    for (int j = 0; j < n; j++) {
      const double moved = ifit_output_value(&outcomes[j], output);
      const double change = output == IFIT_COR ? moved - value : log(moved / value);
      forecast->slopes[index][output].at[j] = change / law->steps[j];
      apart &= outcomes[j].ending == IFIT_ENDED_APART && isfinite(change);
    }
  }
  return apart;
}

bool ifit_adviser_forecast(ifit_adviser *a, ifit_error *error) {
  const ifit_list *speeds = &a->rig.speeds;
  a->forecasts = IFIT_NEW(&a->arena, ifit_forecast, speeds->count);
  a->forecast_count = 0;
  if (!a->forecasts)
    return ifit_no_memory(error);
  for (size_t i = 0; i < speeds->count; i++) {
    ifit_forecast *forecast = &a->forecasts[a->forecast_count];
    forecast->speed = speeds->values[i];
    a->forecast_count += predict(a, 0, forecast) && (a->law_count < 2 || predict(a, 1, forecast));
  }
  if (a->forecast_count == 0)
    return ifit_reject(error,
                       "--speed: the fitted law gives no rebound to measure from %.4g to %.4g m/s; "
                       "name other speeds, or another loading",
                       speeds->values[0], speeds->values[speeds->count - 1]);
  if (a->forecast_count < speeds->count)
    ifit_warn(a->warnings, "no-separation",
              "%zu of the %zu speeds were left out, since no rebound is predicted there.",
              speeds->count - a->forecast_count, speeds->count);
  return true;
}
