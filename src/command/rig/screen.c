/* With r the residuals, d their change under the effect, W the weights and J the slopes along the
 * parameters that are already free, a times the effect lowers chi-squared by -2 a d'Pr - a^2 d'Pd,
 * where P = W - WJ (J'WJ)^-1 J'W leaves out what those parameters can take up. */
#include "command/rig/screen.h"

#include "core/algebra.h"
#include "experiment/clamp.h"

/* An effect that is nearly linear is tried at this share of a large change. */
static const double probe_share = 0.02;

/* One that is tried at many starts is scaled up by no more than this, as another start is nearer.
 */
static const double most_amplitude = 1.5;

/* Where a kind names a usual amount, the law takes up nearly all of a small one. The slope at 0
 * then understates what a fit will gain, and how far it may go, by about this factor. */
static const double understatement = 5;

/* Added to J'WJ: no parameter takes anything up by moving much further than a large change. */
static const double ridge = 1;

/* At most so many strides are tried. */
enum { MOST_STRIDES = 12 };

bool ifit_rig_needs_start(const ifit_record_rig *rig, const ifit_effect *effect) {
  return rig->terms[effect->first].mode == IFIT_RIG_FITTED &&
         (effect->spacing > 0 || rig->offers[effect->first].stride > 0);
}

bool ifit_rig_is_sought(const ifit_record_rig *rig, const ifit_effect *effect) {
  const ifit_rig_offer *offer = &rig->offers[effect->first];
  const ifit_rig_mode mode = rig->terms[effect->first].mode;
  return (mode == IFIT_RIG_OPEN && offer->sought && offer->sd == 0) ||
         ifit_rig_needs_start(rig, effect);
}

ifit_rig_guess ifit_rig_with(const ifit_rig_guess *guess, const ifit_effect *effect, double start) {
  ifit_rig_guess with = *guess;
  for (int n = 0; n < effect->count; n++) {
    const ifit_rig_quantity q = effect->first + (ifit_rig_quantity)n;
    if (with.rig.terms[q].mode != IFIT_RIG_OPEN || effect->numbers[n].whole)
      continue;
    with.rig.terms[q] = (ifit_rig_term){IFIT_RIG_FOUND, n == 0 ? start : with.rig.offers[q].start};
    with.values.of[q] = with.rig.terms[q].value;
  }
  with.values.of[effect->first] = start;
  return with;
}

typedef struct {
  const ifit_evaluator *evaluator;
  size_t count, *free;                  /* the coordinates that take part */
  double *factor;                       /* of J'WJ */
  double *whitened, *work;              /* J'Wr and J'Wd, over that factor */
  double *baseline, *whitened_baseline; /* b, the residuals' change under one standard error of the
                                           baseline; and J'Wb over the factor */
} projection;

/* A law may have come to a bound by absorbing an effect. So its bounds count towards what an effect
 * promises, but not towards how well the record tells it. */
typedef struct {
  projection within, past;
} projections;

/* Writes J'Wv over the factor. */
static void whiten(const projection *p, const double *v, double *whitened) {
  const ifit_evaluator *e = p->evaluator;
  for (size_t k = 0; k < p->count; k++) {
    const double *slopes = e->slopes + p->free[k] * e->width;
    whitened[k] = 0;
    for (size_t i = 0; i < e->problem->residual_count; i++)
      whitened[k] += slopes[i] * e->weights[i] * v[i];
  }
  ifit_solve_lower(p->factor, p->count, whitened);
}

/* With `past_bounds`, a coordinate that rests on a bound takes its part too. */
static bool project_at(ifit_rig_trial *base, bool past_bounds, projection *p) {
  const size_t n = base->map.shared;
  *p = (projection){&base->evaluator,
                    0,
                    IFIT_NEW(&base->arena, size_t, n + 1),
                    IFIT_NEW(&base->arena, double, n *n + 1),
                    IFIT_NEW(&base->arena, double, n + 1),
                    IFIT_NEW(&base->arena, double, n + 1),
                    IFIT_NEW(&base->arena, double, base->evaluator.width),
                    IFIT_NEW(&base->arena, double, n + 1)};
  base->of->no_memory |= base->arena.failed;
  if (base->arena.failed)
    return false;
  for (size_t j = 0; j < n; j++)
    if (past_bounds || (base->point[j] > 0 && base->point[j] < base->map.upper[j]))
      p->free[p->count++] = j;
  const ifit_quadratic *model = &base->evaluator.model;
  for (size_t a = 0; a < p->count; a++)
    for (size_t b = 0; b < p->count; b++)
      p->factor[a * p->count + b] =
          model->hessian[p->free[a] * model->columns + p->free[b]] + (a == b ? ridge : 0);
  if (!ifit_cholesky(p->factor, p->count))
    p->count = 0;
  whiten(p, base->evaluator.here, p->whitened);
  /* A residual is the mean of points / count points, times the root of that. */
  const ifit_group *group = base->evaluator.problem->groups;
  for (size_t i = 0; i < group->count && group->baseline_points > 0; i++)
    p->baseline[i] = base->evaluator.noise->level *
                     sqrt(group->points / (double)group->count / group->baseline_points);
  whiten(p, p->baseline, p->whitened_baseline);
  return true;
}

/* -d'Pr, d'Pd and d'Pb. */
typedef struct {
  double pull, information, leak;
} score;

static score score_of(const projection *p, const double *row) {
  const ifit_evaluator *e = p->evaluator;
  score s = {0};
  for (size_t i = 0; i < e->problem->residual_count; i++) {
    s.pull -= row[i] * e->weights[i] * e->here[i];
    s.information += row[i] * e->weights[i] * row[i];
    s.leak += row[i] * e->weights[i] * p->baseline[i];
  }
  whiten(p, row, p->work);
  s.pull += ifit_dot(p->work, p->whitened, p->count);
  s.information -= ifit_dot(p->work, p->work, p->count);
  s.leak -= ifit_dot(p->work, p->whitened_baseline, p->count);
  return s;
}

/* `row` holds the residuals at one value of the effect's first number, and is left as their change.
 */
static void heed(ifit_rig_lead *lead, double value, const projections *p, double *row,
                 ifit_range amplitudes) {
  const ifit_evaluator *e = p->within.evaluator;
  for (size_t i = 0; i < e->problem->residual_count; i++)
    row[i] -= e->here[i];
  const score s = score_of(&p->within, row);
  if (!(s.information > 0))
    return;
  const double a = ifit_clamp(s.pull / s.information, amplitudes.low, amplitudes.high);
  const double promise = 2 * a * s.pull - a * a * s.information,
               amount = value - lead->effect->numbers[0].ideal;
  if (promise > lead->promise) {
    lead->promise = promise;
    lead->start = value;
    lead->inflation = 1 + s.leak * s.leak / s.information;
  }
  if (lead->effect->spacing > 0)
    return;
  const score loose = score_of(&p->past, row);
  lead->shift = amount * s.pull / s.information;
  lead->sd = loose.information > 0 ? fabs(amount) / sqrt(loose.information) : 0;
}

/* Tries the starts from `first` on, each `spacing` times the last, a batch at a time. */
static void scan(ifit_rig_trial *trial, const projections *p, ifit_rig_values values, size_t starts,
                 ifit_range amplitudes, ifit_rig_lead *lead) {
  const ifit_rig_quantity q = lead->effect->first;
  const size_t n = trial->map.dimension;
  double *points = IFIT_NEW(&trial->arena, double, IFIT_BATCH *n), *rows = trial->evaluator.slopes;
  trial->of->no_memory |= !points;
  for (size_t done = 0; done < starts && points; done += IFIT_BATCH) {
    const size_t batch = starts - done < IFIT_BATCH ? starts - done : IFIT_BATCH;
    double tried[IFIT_BATCH];
    for (size_t k = 0; k < batch; k++) {
      ifit_copy(points + k * n, trial->point, n);
      ifit_map_set_rig(&trial->map, 0, &values, points + k * n);
      tried[k] = values.of[q];
      values.of[q] *= lead->effect->spacing;
    }
    ifit_evaluate(&trial->evaluator, points, batch, rows);
    for (size_t k = 0; k < batch; k++)
      heed(lead, tried[k], p, rows + k * trial->evaluator.width, amplitudes);
  }
}

/* Takes the best stride for the lead's start, if that promises more. */
static void scan_strides(ifit_rig_trial *trial, const projections *p, ifit_rig_values values,
                         const ifit_rig_offer *offer, ifit_rig_lead *lead) {
  const double stride = fmax(offer->stride, offer->real.high / MOST_STRIDES);
  ifit_rig_lead best = *lead;
  for (int i = 1; i * stride < offer->real.high; i++) {
    values.of[lead->effect->first] = i * stride;
    scan(trial, p, values, 1, (ifit_range){1, 1}, &best);
  }
  lead->promise = best.promise;
  lead->start = best.start;
}

static ifit_rig_lead lead_for(ifit_rig_case *of, const ifit_rig_guess *guess,
                              const ifit_effect *effect, const projections *p) {
  const ifit_rig_offer *offer = &guess->rig.offers[effect->first];
  const double ideal = effect->numbers[0].ideal, probe = probe_share * offer->scale;
  const bool has_many = effect->spacing > 0;
  const double first = has_many ? offer->real.low * sqrt(effect->spacing) : ideal + probe;
  const size_t starts =
      has_many ? (size_t)ceil(log(offer->real.high / first) / log(effect->spacing)) : 1;
  const ifit_range amplitudes = has_many ? (ifit_range){0, most_amplitude}
                                         : (ifit_range){(offer->real.low - ideal) / probe,
                                                        (offer->real.high - ideal) / probe};
  const ifit_rig_guess with = ifit_rig_with(guess, effect, first);
  ifit_rig_lead lead = {effect, .inflation = 1};
  ifit_rig_trial trial;
  const bool opened = ifit_rig_trial_open(&trial, of, &with);
  if (opened)
    scan(&trial, p, with.values, starts, amplitudes, &lead);
  if (!has_many)
    lead.start = ifit_clamp(ideal, offer->real.low, offer->real.high);
  /* A small amount may act too briefly for the rows to show it, so a usual one is tried too. */
  if (opened && !has_many && offer->start != 0) {
    ifit_rig_values usual = with.values;
    usual.of[effect->first] = offer->start;
    scan(&trial, p, usual, 1, (ifit_range){0, most_amplitude}, &lead);
    lead.promise *= understatement;
    lead.sd *= understatement;
    lead.start = offer->start;
  }
  if (opened && offer->stride > 0)
    scan_strides(&trial, p, with.values, offer, &lead);
  ifit_rig_trial_close(&trial);
  return lead;
}

static bool project_both(ifit_rig_trial *base, projections *p) {
  ifit_linearise(&base->evaluator, base->point, base->objective.problem.difference_step);
  return project_at(base, false, &p->within) && project_at(base, true, &p->past);
}

size_t ifit_rig_screen(ifit_rig_case *of, ifit_rig_guess *guess,
                       ifit_rig_lead leads[IFIT_EFFECT_COUNT]) {
  ifit_rig_trial base;
  projections p;
  size_t count = 0;
  const bool opened = ifit_rig_trial_open(&base, of, guess);
  if (opened)
    *guess = ifit_rig_trial_judge(&base);
  if (opened && isfinite(guess->deviance) && project_both(&base, &p))
    for (size_t e = 0; e < IFIT_EFFECT_COUNT; e++)
      if (ifit_rig_is_sought(&guess->rig, ifit_effects[e]))
        leads[count++] = lead_for(of, guess, ifit_effects[e], &p);
  ifit_rig_trial_close(&base);
  return count;
}
