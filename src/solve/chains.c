/* Every move starts by choosing a component by its share in the proposal q at the chain's point,
 * and whitens the point to u by that component.
 *
 * Most then take u' = rho u + sqrt(1 - rho^2) e, with e normal at the scale that Student's t
 * implies given u, and place u' by the same component or by a new one. That leaves q itself
 * unchanged, so the move is accepted with the ratio of p / q (Cotter and others, 2013; Andrieu and
 * others, 2010). With rho = 0 and a new component, it is an independent draw, which crosses between
 * modes.
 *
 * The others are a random walk with the component's shape, for where q fits p badly. */
#include "solve/chains.h"

#include "core/algebra.h"

#include <gsl/gsl_randist.h>
#include <math.h>

static const struct {
  bool jumps; /* to a new component */
  double rho;
  double walk; /* above 0, a random walk's length in deviations */
} moves[IFIT_MOVE_COUNT] = {{true, 0},     {true, 0.9}, {false, 0.3}, {false, 0.8},
                            {false, 0.97}, {.walk = 2}, {.walk = 0.4}};

/* A chain while it advances. */
typedef struct {
  ifit_chain *chain;
  size_t steps; /* that it has taken */
  double log_proposal, *shares;
  /* Of the move that waits for its density. */
  int move;
  size_t component;
} walker;

typedef struct {
  const ifit_target *target;
  ifit_stretch stretch;
  double *work, *shares; /* room for a point, and for the shares of either mixture */
} workspace;

static size_t choose_by_share(const double *shares, size_t count, gsl_rng *random) {
  double left = gsl_rng_uniform(random);
  size_t k = 0;
  while (k + 1 < count && (left -= shares[k]) >= 0)
    k++;
  return k;
}

static const ifit_component *choose_by_weight(const ifit_mixture *mixture, gsl_rng *random) {
  double left = gsl_rng_uniform(random);
  size_t k = 0;
  while (k + 1 < mixture->count && (left -= mixture->components[k].weight) >= 0)
    k++;
  return &mixture->components[k];
}

/* Turns u into its point. False if that lies outside the box. */
static bool place(const ifit_component *component, const ifit_target *target, double *u) {
  ifit_solve_lower(component->whitening, target->dimension, u);
  bool inside = true;
  for (size_t j = 0; j < target->dimension; j++) {
    u[j] += component->mean[j];
    inside &= u[j] >= 0 && u[j] <= target->upper[j];
  }
  return inside;
}

bool ifit_mixture_draw(const ifit_mixture *mixture, const ifit_target *target, gsl_rng *random,
                       double *point) {
  const double scale = sqrt(mixture->freedom / gsl_ran_chisq(random, mixture->freedom));
  for (size_t j = 0; j < target->dimension; j++)
    point[j] = gsl_ran_gaussian_ziggurat(random, scale);
  return place(choose_by_weight(mixture, random), target, point);
}

/* False if the point lies outside the box. */
static bool propose(const ifit_target *target, walker *w, double *point) {
  const ifit_kernel *kernel = w->chain->kernel;
  const ifit_mixture *q = &kernel->proposal;
  gsl_rng *random = w->chain->random;
  const double n = (double)target->dimension;
  w->move = (int)choose_by_share(kernel->odds, IFIT_MOVE_COUNT, random);
  w->component = choose_by_share(w->shares, q->count, random);
  const ifit_component *own = &q->components[w->component];
  const double squares = ifit_component_whiten(own, q->dimension, w->chain->now.points, point);
  const double walk = moves[w->move].walk, rho = walk > 0 ? 1 : moves[w->move].rho;
  const double scale =
      walk > 0
          ? walk / sqrt(n)
          : sqrt((1 - rho * rho) * (q->freedom + squares) / gsl_ran_chisq(random, q->freedom + n));
  for (size_t j = 0; j < q->dimension; j++)
    point[j] = rho * point[j] + gsl_ran_gaussian_ziggurat(random, scale);
  return place(moves[w->move].jumps ? choose_by_weight(q, random) : own, target, point);
}

static void count_step(const workspace *s, walker *w) {
  if (++w->steps % s->stretch.steps != 0)
    return;
  const size_t n = s->target->dimension, record = w->steps / s->stretch.steps - 1;
  ifit_copy(w->chain->past.points + record * n, w->chain->now.points, n);
  w->chain->past.densities[record] = *w->chain->now.densities;
}

/* Takes the steps that leave the box, which cost nothing, up to one that needs its density. False
 * if the chain has ended first. */
static bool next_proposal(const workspace *s, walker *w, double *point) {
  while (w->steps < s->stretch.records * s->stretch.steps) {
    if (propose(s->target, w, point))
      return true;
    count_step(s, w);
  }
  return false;
}

static void accept(const workspace *s, walker *w, const double *point, ifit_densities there) {
  ifit_chain *chain = w->chain;
  for (size_t j = 0; j < s->target->dimension; j++)
    chain->tally.squared_length[w->move] +=
        pow((point[j] - chain->now.points[j]) / chain->kernel->spreads[j], 2);
  chain->tally.accepted++;
  ifit_copy(chain->now.points, point, s->target->dimension);
  *chain->now.densities = there;
  ifit_copy(w->shares, s->shares, chain->kernel->proposal.count);
}

static void decide(const workspace *s, walker *w, const double *point, double log_target) {
  const ifit_kernel *kernel = w->chain->kernel;
  w->chain->tally.evaluations[w->move]++;
  if (!(log_target > -INFINITY))
    return;
  const ifit_densities here = *w->chain->now.densities;
  const ifit_densities there = {
      log_target, kernel->power < 1
                      ? ifit_mixture_log_density(kernel->reference, point, s->shares, s->work)
                      : 0};
  const double log_proposal =
      ifit_mixture_log_density(&kernel->proposal, point, s->shares, s->work);
  const double back = moves[w->move].walk > 0
                          ? log(s->shares[w->component] / w->shares[w->component])
                          : w->log_proposal - log_proposal;
  const double gain = kernel->power * (there.target - here.target) +
                      (1 - kernel->power) * (there.reference - here.reference);
  if (!(log(gsl_rng_uniform_pos(w->chain->random)) < gain + back))
    return;
  accept(s, w, point, there);
  w->log_proposal = log_proposal;
}

/* False once every chain has ended. */
static bool step_together(const workspace *s, walker *walkers, int count, double *points,
                          void *scratch) {
  const size_t n = s->target->dimension;
  walker *waiting[IFIT_BATCH];
  size_t asked = 0;
  for (int c = 0; c < count; c++)
    if (next_proposal(s, &walkers[c], points + asked * n))
      waiting[asked++] = &walkers[c];
  if (asked == 0)
    return false;
  double values[IFIT_BATCH];
  s->target->log_density(s->target->context, scratch, points, (int)asked, values);
  for (size_t i = 0; i < asked; i++) {
    decide(s, waiting[i], points + i * n, values[i]);
    count_step(s, waiting[i]);
  }
  return true;
}

bool ifit_chains_advance(const ifit_target *target, ifit_chain *chains, int count,
                         ifit_stretch stretch, ifit_progress *progress) {
  ifit_arena arena = {0};
  walker walkers[IFIT_BATCH];
  size_t most = 0;
  for (int c = 0; c < count; c++) {
    const ifit_kernel *kernel = chains[c].kernel;
    const size_t own = kernel->proposal.count + kernel->reference->count;
    most = own > most ? own : most;
    walkers[c] = (walker){&chains[c], .shares = IFIT_NEW(&arena, double, own)};
    chains[c].tally = (ifit_tally){0};
  }
  const workspace s = {target, stretch, IFIT_NEW(&arena, double, target->dimension),
                       IFIT_NEW(&arena, double, most)};
  double *points = IFIT_NEW(&arena, double, IFIT_BATCH * target->dimension);
  void *scratch = IFIT_NEW(&arena, char, target->scratch_size);
  const bool ready = !arena.failed;
  for (int c = 0; c < count && ready; c++)
    walkers[c].log_proposal = ifit_mixture_log_density(
        &chains[c].kernel->proposal, chains[c].now.points, walkers[c].shares, s.work);
  bool going = ready;
  while (going)
    going = !ifit_should_stop(progress) && step_together(&s, walkers, count, points, scratch);
  ifit_arena_free(&arena);
  return ready;
}
