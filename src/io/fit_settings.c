#include "io/fit_settings.h"
#include "infer/estimate.h"
#include "io/output_settings.h"

#include "io/constraint_settings.h"
#include "io/experiment_settings.h"
#include "io/law_settings.h"
#include "io/limit_settings.h"
#include "io/link_settings.h"
#include "io/posterior_settings.h"
#include "io/threads.h"
#include "model/linked_space.h"

#include <string.h>

/* A 95% band is the envelope of 39 refits. */
enum { FEWEST_REPLICATES = 40, DEFAULT_REPLICATES = 200, MOST_REPLICATES = 100000 };

static const char *text_of(const ifit_options *options, const char *key, const char *otherwise) {
  const ifit_setting *setting = ifit_options_get(options, key);
  return setting ? setting->value : otherwise;
}

/* Beyond these, an interval says next to nothing, or rests on tails that no study can show. */
static const double lowest_level = 0.5, highest_level = 0.999;

static bool read_level(double *level, const ifit_options *options, ifit_error *error) {
  ifit_stated stated = {IFIT_DEFAULT_LEVEL};
  if (!ifit_options_stated(options, "level", IFIT_PURE, IFIT_POSITIVE, &stated, error))
    return false;
  *level = stated.value;
  if (*level >= lowest_level && *level <= highest_level)
    return true;
  return ifit_reject(error, "%s: \"%.80s\" is not from %g to %g; write a level as 0.9 or as 90%%",
                     stated.setting->origin, stated.setting->value, lowest_level, highest_level);
}

static bool read_methods(ifit_fit_settings *settings, ifit_error *error) {
  const ifit_options *options = settings->options;
  int solver = IFIT_AUTO, loss = IFIT_SQUARES, uncertainty = IFIT_AUTO_INTERVALS;
  if (!ifit_options_choice(options, "solver", ifit_solver_names, &solver, error) ||
      !ifit_options_choice(options, "loss", ifit_loss_names, &loss, error) ||
      !ifit_options_choice(options, "uncertainty", ifit_uncertainty_names, &uncertainty, error))
    return false;
  long long replicates = DEFAULT_REPLICATES, seed = 1;
  if (!ifit_options_integer(options, "replicates", FEWEST_REPLICATES, MOST_REPLICATES, &replicates,
                            error) ||
      !ifit_options_integer(options, "seed", 0, UINT32_MAX, &seed, error))
    return false;
  settings->solver = (ifit_solver)solver;
  settings->loss = (ifit_loss)loss;
  settings->uncertainty = (ifit_uncertainty)uncertainty;
  settings->replicates = (size_t)replicates;
  settings->seed = (uint64_t)seed;
  return ifit_read_draw_count(options, &settings->draws, error) &&
         ifit_options_threads(options, &settings->threads, error);
}

bool ifit_fit_settings_read(ifit_fit_settings *settings, const ifit_study *study,
                            const ifit_options *flags, bool comparing, ifit_arena *arena,
                            ifit_error *error) {
  *settings = (ifit_fit_settings){.listener = ifit_options_listener(flags)};
  const unsigned uses = IFIT_FOR_FIT | IFIT_FOR_EXPERIMENT | (comparing ? IFIT_FOR_COMPARISON : 0);
  if (!ifit_options_check_uses(flags, uses, comparing ? "a comparison" : "a fit", error))
    return false;
  ifit_options *options = IFIT_NEW(arena, ifit_options, 1);
  if (!options)
    return ifit_no_memory(error);
  settings->options = options;
  settings->options_arena = &options->arena;
  if (!ifit_options_override(options, &study->options, error) ||
      !ifit_options_override(options, flags, error))
    return false;
  settings->title = text_of(options, "title", NULL);
  settings->folder = text_of(options, "out", NULL);
  if (!read_level(&settings->level, options, error) ||
      !ifit_options_force(options, &settings->force, error))
    return false;
  return read_methods(settings, error) && ifit_setup_read(&settings->setup, options, arena, error);
}

void ifit_fit_settings_free(ifit_fit_settings *settings) {
  if (settings->options_arena)
    ifit_arena_free(settings->options_arena);
}

bool ifit_law_choice_read(ifit_law_choice *choice, const ifit_options *options, double mass,
                          const ifit_fit_settings *settings, ifit_error *error) {
  const ifit_setting *model = ifit_options_get(options, "model");
  const ifit_setting *several = ifit_options_get(options, "models");
  if (several && !model)
    return ifit_reject(error, "%s: these laws are for `compare`; to fit one, name it with --model",
                       several->origin);
  const ifit_law *law = ifit_law_chosen(options, ifit_law_offered(options, 0), error);
  if (!law)
    return false;
  choice->options = options;
  choice->limited = ifit_options_get(options, "fix") || ifit_options_get(options, "bound") ||
                    ifit_options_get(options, "prior");
  ifit_contact blank = ifit_blank_contact(law, mass);
  blank.radius = settings->radius;
  return ifit_link_law(&choice->links, &blank, settings->links, options, error) &&
         ifit_limits_read_for(&choice->limits, &blank, options, error) &&
         ifit_settle_links(&choice->limits, error) &&
         ifit_constraints_read(&choice->constraints, &choice->limits, options, error);
}

bool ifit_asks_best_law(const ifit_options *options) {
  return strcmp(text_of(options, "model", ""), "auto") == 0;
}

const char *ifit_push_table_path(const ifit_options *options) {
  return text_of(options, "push-table", NULL);
}
