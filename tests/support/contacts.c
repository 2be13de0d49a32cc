#include "support/contacts.h"
#include "io/law_settings.h"
#include "law/catalogue.h"

#include "law/values.h"

#include <stdio.h>
#include <string.h>

ifit_contact contact_of(const char *model, double mass, const char *parameters) {
  const ifit_law *law = ifit_law_find(model);
  require(law, "no law is named %s", model);
  return contact_with(law, mass, parameters);
}

ifit_contact contact_with(const ifit_law *law, double mass, const char *parameters) {
  ifit_error error;
  ifit_contact contact = ifit_blank_contact(law, mass);
  ifit_options options = {0};
  ifit_given given[IFIT_MAX_PARAMETERS];
  require(ifit_options_set(&options, "set", parameters, &error) &&
              ifit_read_values(&options, "set", &contact, given, &error) &&
              ifit_complete_contact(&contact, given, &error),
          "%s", error.message);
  ifit_arena_free(&options.arena);
  return contact;
}

ifit_outcome impact_of(const ifit_contact *contact, double speed, double push) {
  ifit_outcome outcome;
  ifit_integrate(&(ifit_job){contact, &(ifit_loading){.force = push}, speed}, 1,
                 &(ifit_accuracy){1e-6, .find_peak = true}, &outcome);
  return outcome;
}

void read_reference_impact(const char *line, reference_impact *row) {
  char model[32], parameters[200], status[20];
  double mass;
  ifit_outcome *expected = &row->expected;
  *expected = (ifit_outcome){0};
  assert_true(sscanf(line, "%31[^,],\"%199[^\"]\",%lf,%lf,%lf,%19[^,],%lf,%lf,%lf,%lf", model,
                     parameters, &mass, &row->speed, &row->push, status, &expected->cor,
                     &expected->duration, &expected->max_compression, &expected->peak_force) >= 6);
  expected->ending = strcmp(status, "separated") ? IFIT_ENDED_TOGETHER : IFIT_ENDED_APART;
  row->contact = contact_of(model, mass, parameters);
}

const ifit_law *variant_of(const ifit_law *law, ifit_isa isa) {
  size_t index = 0;
  while (strcmp(ifit_law_at(index, isa)->name, law->name) != 0)
    index++;
  return ifit_law_at(index, isa);
}
