/* TRANSITIONAL: the typed description, by way of the kinds' JSON. */
#include "experiment/experiment.h"
#include "io/result_schema.h"

static bool from_json(json_t *json, ifit_description *description, ifit_arena *arena) {
  ifit_schema_faults faults = {0};
  *description = (ifit_description){0};
  const bool read = ifit_schema_read(&ifit_description_schema, json, description, arena, &faults);
  ifit_text_free(&faults.fault);
  ifit_text_free(&faults.incomplete);
  json_decref(json);
  return read;
}

bool ifit_experiment_describe(const ifit_experiment *experiment, const ifit_contact *contact,
                              ifit_description *description, ifit_arena *arena,
                              ifit_warnings *warnings, ifit_error *error) {
  const ifit_loading *loading = &experiment->setup.loading;
  const ifit_push_table *table = loading->table;
  json_t *json =
      json_pack("{sf sf sf so*}", "gravity", loading->acceleration, "push", loading->force,
                "friction", loading->friction, "push_table",
                table ? json_pack("{so so}", "time", ifit_json_numbers(table->time, table->count),
                                  "u", ifit_json_numbers(table->force, table->count))
                      : NULL);
  const bool described = experiment->kind->describe(experiment, contact, json, warnings, error);
  const bool read = from_json(json, description, arena);
  return described && (read || ifit_no_memory(error));
}

bool ifit_experiment_curves(const ifit_experiment *experiment, const ifit_contact *contact,
                            ifit_description *description, ifit_arena *arena) {
  if (!experiment->kind->curves)
    return ifit_experiment_describe(experiment, contact, description, arena, NULL, NULL);
  return from_json(json_pack("{so}", "quantities", experiment->kind->curves(experiment, contact)),
                   description, arena);
}
