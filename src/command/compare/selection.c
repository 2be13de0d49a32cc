#include "command/compare/selection.h"

#include "experiment/signal/pull.h"
#include "result/phrase.h"

#include <math.h>
#include <string.h>

/* Restitution that is this much lower in slow impacts than in faster ones points to adhesion. */
static const double sticking_dip = 0.05;

bool ifit_is_always_compared(const ifit_law *law) {
  return law->released || law->suits == 0;
}

/* Whether an impact stuck, or the mean restitution rises from one third of the range of speeds to
 * the next. The thirds are even in log(speed). */
static bool shows_sticking(const ifit_data_series *cor) {
  enum { THIRDS = 3 };
  double slowest = INFINITY, fastest = 0, sum[THIRDS] = {0}, count[THIRDS] = {0};
  for (size_t i = 0; i < cor->count; i++) {
    if (cor->measured[i] <= 0)
      return true;
    slowest = fmin(slowest, cor->at[i]);
    fastest = fmax(fastest, cor->at[i]);
  }
  for (size_t i = 0; i < cor->count && fastest > slowest; i++) {
    const double place = THIRDS * log(cor->at[i] / slowest) / log(fastest / slowest);
    const int third = (int)fmax(0, fmin(THIRDS - 1, place));
    sum[third] += cor->measured[i];
    count[third]++;
  }
  return fmax(sum[1] / count[1], sum[2] / count[2]) > sum[0] / count[0] + sticking_dip;
}

/* A set of IFIT_SUITS_ flags. Any contact may have yielded, so that one is always among them. */
static unsigned features_of(const ifit_description *description) {
  const bool is_imposed = description->cycle != NULL;
  const bool is_timed = !is_imposed || isfinite(description->cycle->machine_speed);
  unsigned features = IFIT_SUITS_PLASTIC | (is_imposed ? 0 : IFIT_SUITS_IMPACTS);
  for (size_t i = 0; i < description->series_count; i++) {
    const ifit_data_series *series = &description->series[i];
    if (strcmp(series->name, ifit_output_name(IFIT_COR)) == 0 && shows_sticking(series))
      features |= IFIT_SUITS_STICKING;
    const bool records_force = !ifit_is_against_speed(series) && !description->bounces;
    if (records_force && is_timed)
      features |= IFIT_SUITS_RELAXATION;
    if (records_force && ifit_measured_pull(description, series) > 0)
      features |= IFIT_SUITS_PULL;
  }
  return features;
}

/* A description holds the measurements as they are used, whatever law it sets them beside. If one
 * cannot be made, nothing is ruled out. */
static unsigned features_shown(const ifit_map *map) {
  ifit_arena arena = {0};
  double *middle = IFIT_NEW(&arena, double, map->dimension);
  unsigned features = middle ? 0 : ~0U;
  if (middle)
    ifit_map_place(map, NULL, middle);
  for (size_t i = 0; middle && i < map->source.experiment_count; i++) {
    ifit_experiment experiment;
    ifit_contact contact;
    ifit_description description;
    const bool described =
        ifit_map_experiment_at(map, i, middle, &experiment, &contact, &arena) &&
        ifit_experiment_describe(&experiment, &contact, &description, &arena, NULL, NULL);
    features |= described ? features_of(&description) : ~0U;
  }
  ifit_arena_free(&arena);
  return features;
}

void ifit_leave_out_unsuited(ifit_comparison *c) {
  if (c->laws.listed)
    return;
  int sound = 0;
  while (sound < c->count && ifit_has_failed(c->fits[sound]))
    sound++;
  if (sound == c->count)
    return;
  const unsigned features = features_shown(&c->fits[sound]->fitting.plan.map);
  ifit_listing names = {0};
  int kept = 0;
  for (int i = 0; i < c->count; i++) {
    ifit_compared_fit *fit = c->fits[i];
    /* A limit on a parameter that only such a law has is as good as naming the law. */
    if (ifit_is_always_compared(fit->law) || (fit->law->suits & features) ||
        c->laws.items[i]->implied) {
      c->fits[kept++] = fit;
      continue;
    }
    ifit_list_item(&names, fit->name);
    ifit_plan_free(&fit->fitting.plan);
  }
  c->count = kept;
  const char *listed = ifit_list_end(&c->plan.arena, &names);
  c->left_out = *listed ? listed : NULL;
}
