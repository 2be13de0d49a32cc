#include "io/simulation_settings.h"

#include "io/condition_settings.h"
#include "io/model_settings.h"
#include "io/result_file.h"

bool ifit_read_simulation_model(ifit_simulation *simulation, const ifit_result *result,
                                const ifit_options *options, ifit_error *error) {
  if (!ifit_options_check_uses(options, IFIT_FOR_SIMULATION, "a simulation", error))
    return false;
  const ifit_setting *from = result ? NULL : ifit_options_get(options, "from");
  const char *origin = from ? from->value : "the result";
  if (from) {
    result = ifit_source_result(options, &simulation->source, error);
    if (!result)
      return false;
  }
  if (result) {
    result = simulation->result =
        ifit_result_under(result, origin, options, &simulation->arena, error);
    simulation->fit = result ? ifit_pick_fit(result, origin, options, error) : NULL;
    if (!simulation->fit ||
        !ifit_leave_out_conditions(&options, simulation->fit, &simulation->arena, error))
      return false;
    simulation->spans_laws = result->comparison && !ifit_options_get(options, "model");
    simulation->changed = ifit_options_get(options, "set") != NULL;
    simulation->any_mass = simulation->fit->per_kilogram && ifit_options_get(options, "mass");
  }
  simulation->model = ifit_stored_model(simulation->fit, origin, options, error);
  return simulation->model != NULL;
}

static bool read_speeds(ifit_list *speeds, const ifit_options *options, ifit_arena *arena,
                        ifit_error *error) {
  const ifit_setting *setting = ifit_options_get(options, "speed");
  if (!setting)
    return ifit_reject(error, "--speed is missing; give a list such as 1,2,5 or 0.1:5:50");
  if (!ifit_list_parse(setting->value, IFIT_SPEED, arena, speeds, error) ||
      !ifit_check_speeds(speeds->values, speeds->count, error))
    return ifit_fail_at(error, "%s", setting->origin);
  return true;
}

bool ifit_read_simulation(ifit_simulation *simulation, const ifit_options *options,
                          ifit_error *error) {
  static const char *const answers[] = {
      [IFIT_BANDS_OFF] = "no", [IFIT_BANDS_ON] = "yes", [IFIT_BANDS_FOR_NEW] = "new", NULL};
  if (!ifit_read_simulation_model(simulation, NULL, options, error))
    return false;
  if (simulation->speeds.count > 0 && ifit_options_get(options, "speed"))
    return ifit_reject(error, "--speed: the speeds are already given as an array");
  if (simulation->speeds.count == 0 &&
      !read_speeds(&simulation->speeds, options, &simulation->model->arena, error))
    return false;
  simulation->listener = ifit_options_listener(options);
  int bands = IFIT_BANDS_IF_KNOWN;
  const bool read = ifit_options_choice(options, "bands", answers, &bands, error);
  simulation->bands = (ifit_band_choice)bands;
  return read;
}

void ifit_simulation_free(ifit_simulation *simulation) {
  ifit_model_free(simulation->model);
  ifit_result_free(simulation->source);
  ifit_arena_free(&simulation->arena);
}
