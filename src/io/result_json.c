#include "io/result_json.h"
#include "io/result_text.h"
#include "io/schema_read.h"

#include "io/result_schema.h"
#include "io/typed_settings.h"

static void read_diameters(const ifit_result *result) {
  for (const ifit_fit_result *fit = result->fits; fit < result->fits + result->fit_count; fit++)
    for (size_t i = 0; i < fit->experiment_count; i++)
      fit->experiments[i].diameter = ifit_typed_diameter(&fit->experiments[i].settings);
}

static bool read_fits(ifit_result *result, json_t *json, ifit_schema_faults *faults) {
  ifit_arena *arena = &result->arena;
  if (json_object_get(json, "ranking"))
    return ifit_schema_read(&ifit_comparison_schema, json, result, arena, faults);
  result->fit_count = 1;
  result->fits = IFIT_NEW(arena, ifit_fit_result, 1);
  return result->fits && ifit_schema_read(&ifit_fit_schema, json, result->fits, arena, faults);
}

bool ifit_result_from_json(ifit_result *result, json_t *json, const char *origin,
                           ifit_error *error) {
  ifit_schema_faults faults = {0};
  const bool read = read_fits(result, json, &faults);
  if (read) {
    read_diameters(result);
    ifit_result_complete(result);
  }
  if (faults.incomplete.length > 0)
    result->incomplete = ifit_arena_printf(&result->arena, "%s", faults.incomplete.data);
  const bool has_memory = !result->arena.failed && !faults.incomplete.failed;
  if (!has_memory)
    (void)ifit_no_memory(error);
  else if (!read)
    (void)ifit_reject_damaged(origin, ifit_text_view(&faults.fault), error);
  ifit_text_free(&faults.fault);
  ifit_text_free(&faults.incomplete);
  return read && has_memory;
}
