/* Tempered sequential Monte Carlo, in the waste-free form of Dau and Chopin (2022).
 *
 * Each of several independent runs starts with points from a wide reference around the known modes.
 * A round raises the power in reference^(1 - power) target^power as far as leaves the points half
 * their worth, weighs them for that, and fits a proposal to them. It then starts the run's chains
 * from some of them, and the states that those pass through are the next round's points.
 *
 * At the power 1, the chains go on from where they are, in ever longer rounds. The draws come from
 * the last round alone, whose proposal is fixed, so they are those of plain Markov chains. */
#include "solve/sampler.h"

#include "core/algebra.h"
#include "core/parallel.h"
#include "solve/proposal.h"
#include "solve/reference.h"

#include <math.h>

enum { RUN_CHAINS = IFIT_CHAINS / IFIT_RUNS, TASKS = IFIT_CHAINS / IFIT_BATCH };

/* The states that a chain records: in a round of tempering, and at most unless draws need more. */
enum { TEMPERING_RECORDS = 16, MOST_RECORDS = 160 };

/* The budget: rounds of tempering, and the steps of a chain between two of its draws. */
enum { MOST_TEMPERINGS = 100, FIRST_SPACING = 3, MOST_SPACING = 400 };

/* A draw from the reference is tried this often to land it in the box. */
enum { MOST_TRIES = 1000 };

/* A proposal has more components as rounds grow, but its matrices hold at most so many numbers. */
enum { FEWEST_COMPONENTS = 8, MOST_COMPONENTS = 120, MOST_ENTRIES = 40000 };

static const double kept_worth = 0.5;

/* The share of the draws that they must be worth, and the share that a longer round aims at. */
static const double enough = 0.55, aimed_at = 0.7;

/* Rounds that are already this long gain little by growing, so a lower share then ends them. */
static const double long_spacing = 40, enough_when_long = 0.45;

/* A proposal that has seen more points mixes better, so a round is at most this much longer. */
static const double most_growth = 2.5, least_growth = 1.3;

/* An accepted move makes a state that is worth about this share of an independent one. */
static const double worth_of_a_move = 0.5;

typedef struct {
  ifit_kernel kernel;
  gsl_rng *random;
  size_t count; /* of its states */
  ifit_states states;
  double *weights;
  ifit_arena arena; /* of the kernel's proposal */
} run;

typedef struct {
  const ifit_sampling *sampling;
  const ifit_target *target;
  ifit_mixture reference;
  run runs[IFIT_RUNS];
  ifit_chain chains[IFIT_CHAINS]; /* in turn from each run */
  ifit_stretch stretch;           /* of the round at hand */
  size_t evaluations;
  atomic_bool failed, empty;
  ifit_arena arena;
} sampler;

static size_t draws_per_chain(const sampler *s) {
  return (s->sampling->draws + IFIT_CHAINS - 1) / IFIT_CHAINS;
}

static ifit_states new_states(sampler *s, size_t count) {
  return (ifit_states){IFIT_NEW(&s->arena, double, count * s->target->dimension),
                       IFIT_NEW(&s->arena, ifit_densities, count)};
}

/* GSL's own allocation would abort if it failed. */
static gsl_rng *new_random(sampler *s, unsigned long seed) {
  gsl_rng *random = IFIT_NEW(&s->arena, gsl_rng, 1);
  void *state = IFIT_NEW(&s->arena, char, gsl_rng_mt19937->size);
  if (s->arena.failed)
    return NULL;
  *random = (gsl_rng){gsl_rng_mt19937, state};
  gsl_rng_set(random, seed);
  return random;
}

static bool allocate(sampler *s) {
  const size_t records = draws_per_chain(s) > MOST_RECORDS ? draws_per_chain(s) : MOST_RECORDS;
  gsl_rng *seeds = new_random(s, s->sampling->seed + 1);
  if (!seeds)
    return false;
  for (run *r = s->runs; r < s->runs + IFIT_RUNS; r++)
    *r = (run){{&s->reference},
               new_random(s, gsl_rng_get(seeds)),
               .states = new_states(s, RUN_CHAINS * records),
               .weights = IFIT_NEW(&s->arena, double, RUN_CHAINS *records)};
  for (size_t c = 0; c < IFIT_CHAINS; c++)
    s->chains[c] = (ifit_chain){&s->runs[c % IFIT_RUNS].kernel, new_random(s, gsl_rng_get(seeds)),
                                new_states(s, 1)};
  return !s->arena.failed;
}

/* Gives each chain its part of its run's states. */
static void begin_stretch(sampler *s, ifit_stretch stretch) {
  s->stretch = stretch;
  for (size_t c = 0; c < IFIT_CHAINS; c++) {
    run *r = &s->runs[c % IFIT_RUNS];
    const size_t first = c / IFIT_RUNS * stretch.records;
    r->count = RUN_CHAINS * stretch.records;
    s->chains[c].past =
        (ifit_states){r->states.points + first * s->target->dimension, r->states.densities + first};
  }
}

static void draw_state(const sampler *s, ifit_chain *chain, size_t record, void *scratch) {
  double *points = chain->past.points + record * s->target->dimension, values[IFIT_BATCH];
  const size_t n = s->target->dimension, left = s->stretch.records - record;
  const size_t count = left < IFIT_BATCH ? left : IFIT_BATCH;
  bool inside[IFIT_BATCH] = {0};
  for (size_t i = 0; i < count; i++) {
    for (int tries = 0; tries < MOST_TRIES && !inside[i]; tries++)
      inside[i] = ifit_mixture_draw(&s->reference, s->target, chain->random, points + i * n);
    if (!inside[i])
      ifit_copy(points + i * n, s->sampling->starts, n);
  }
  s->target->log_density(s->target->context, scratch, points, (int)count, values);
  for (size_t i = 0; i < count; i++)
    chain->past.densities[record + i].target = inside[i] ? values[i] : -INFINITY;
}

/* Fills a chain's records with draws from the reference. */
static void draw_states(void *context, size_t c) {
  sampler *s = context;
  ifit_chain *chain = &s->chains[c];
  ifit_arena arena = {0};
  void *scratch = IFIT_NEW(&arena, char, s->target->scratch_size);
  double *shares = IFIT_NEW(&arena, double, s->reference.count);
  if (arena.failed)
    s->failed = true;
  const bool going = !arena.failed && !ifit_should_stop(s->sampling->progress);
  for (size_t i = 0; i < s->stretch.records && going; i++) {
    if (i % IFIT_BATCH == 0)
      draw_state(s, chain, i, scratch);
    chain->past.densities[i].reference = ifit_mixture_log_density(
        &s->reference, chain->past.points + i * s->target->dimension, shares, chain->now.points);
  }
  chain->tally.accepted = (double)s->stretch.records / worth_of_a_move;
  ifit_arena_free(&arena);
}

/* Sets the weights for a rise in the power, and returns the share of their worth that the states
 * keep: (sum w)^2 / (n sum w^2), over the n that the target allows. NaN if there are none. */
static double weigh(run *r, double rise) {
  double highest = -INFINITY, sum = 0, squares = 0, allowed = 0;
  const ifit_densities *d = r->states.densities;
  for (size_t i = 0; i < r->count; i++)
    highest = fmax(highest, d[i].target - d[i].reference);
  for (size_t i = 0; i < r->count; i++) {
    const bool possible = d[i].target > -INFINITY;
    r->weights[i] = possible ? exp(rise * (d[i].target - d[i].reference - highest)) : 0;
    allowed += possible;
    sum += r->weights[i];
    squares += r->weights[i] * r->weights[i];
  }
  return sum * sum / (squares * allowed);
}

/* Raises the power by bisection, and returns the share of their worth that the states keep. */
static double temper(run *r) {
  enum { HALVINGS = 40 };
  double low = 0, high = 1 - r->kernel.power;
  const double whole = weigh(r, high);
  if (!(whole < kept_worth)) {
    r->kernel.power = 1;
    return whole;
  }
  for (int i = 0; i < HALVINGS; i++) {
    const double middle = (low + high) / 2;
    *(weigh(r, middle) < kept_worth ? &high : &low) = middle;
  }
  r->kernel.power += high;
  return weigh(r, high);
}

static void restart_chains(sampler *s, size_t index, ifit_weighted_points points) {
  const run *r = &s->runs[index];
  const size_t n = s->target->dimension;
  size_t chosen[RUN_CHAINS];
  ifit_resample(points, r->random, chosen, RUN_CHAINS);
  for (size_t i = 0; i < RUN_CHAINS; i++) {
    const ifit_states *now = &s->chains[i * IFIT_RUNS + index].now;
    ifit_copy(now->points, r->states.points + chosen[i] * n, n);
    *now->densities = r->states.densities[chosen[i]];
  }
}

static ifit_tally tally_of(const sampler *s, size_t index) {
  ifit_tally sum = {0};
  for (size_t c = index; c < IFIT_CHAINS; c += IFIT_RUNS) {
    sum.accepted += s->chains[c].tally.accepted;
    for (int m = 0; m < IFIT_MOVE_COUNT; m++) {
      sum.evaluations[m] += s->chains[c].tally.evaluations[m];
      sum.squared_length[m] += s->chains[c].tally.squared_length[m];
    }
  }
  return sum;
}

static size_t component_count(const sampler *s) {
  const double n = (double)s->target->dimension;
  const double steps = (double)(s->stretch.records * s->stretch.steps);
  return (size_t)fmax(FEWEST_COMPONENTS,
                      fmin(fmin(MOST_COMPONENTS, MOST_ENTRIES / (n * n)), 3 * sqrt(steps)));
}

/* Makes a run ready for its next round. */
static void adapt(void *context, size_t index) {
  sampler *s = context;
  run *r = &s->runs[index];
  const bool tempers = r->kernel.power < 1;
  const double kept = temper(r);
  if (isnan(kept)) {
    s->empty = true;
    return;
  }
  const ifit_tally tally = tally_of(s, index);
  const double worth = kept * fmin((double)r->count, 1 + worth_of_a_move * tally.accepted);
  double total = 0;
  for (size_t i = 0; i < r->count; i++)
    total += r->weights[i];
  for (size_t i = 0; i < r->count; i++)
    r->weights[i] *= worth / total;
  const ifit_weighted_points points = {r->count, r->states.points, r->weights};
  if (tempers)
    restart_chains(s, index, points);
  ifit_favour_moves(&r->kernel, &tally);
  ifit_arena_free(&r->arena);
  if (!ifit_proposal_build(&r->kernel, s->target, points, component_count(s), r->random, &r->arena))
    s->failed = true;
}

static void advance(void *context, size_t task) {
  sampler *s = context;
  ifit_progress *progress = s->sampling->progress;
  if (!ifit_chains_advance(s->target, s->chains + task * IFIT_BATCH, IFIT_BATCH, s->stretch,
                           progress))
    s->failed = true;
  if (progress)
    ifit_progress_task_done(progress);
}

static bool can_go_on(const sampler *s) {
  return !s->failed && !s->empty && !ifit_should_stop(s->sampling->progress);
}

/* The number of rounds is not known, so each takes a share of the progress that is left. */
static bool run_round(sampler *s, ifit_stretch stretch, const char *stage, double share) {
  ifit_progress *progress = s->sampling->progress;
  ifit_parallel_for(s->sampling->threads, IFIT_RUNS, adapt, s);
  if (!can_go_on(s))
    return false;
  if (progress)
    ifit_progress_stage(progress, stage, progress->to + share * (1 - progress->to), TASKS);
  begin_stretch(s, stretch);
  ifit_parallel_for(s->sampling->threads, TASKS, advance, s);
  for (size_t c = 0; c < IFIT_CHAINS; c++)
    for (int m = 0; m < IFIT_MOVE_COUNT; m++)
      s->evaluations += (size_t)s->chains[c].tally.evaluations[m];
  return can_go_on(s);
}

static bool is_tempered(const sampler *s) {
  bool whole = true;
  for (const run *r = s->runs; r < s->runs + IFIT_RUNS; r++)
    whole &= r->kernel.power == 1;
  return whole;
}

static bool temper_all(sampler *s) {
  const ifit_stretch stretch = {TEMPERING_RECORDS, 1};
  begin_stretch(s, stretch);
  ifit_parallel_for(s->sampling->threads, IFIT_CHAINS, draw_states, s);
  s->evaluations += (size_t)IFIT_CHAINS * TEMPERING_RECORDS;
  bool going = can_go_on(s);
  for (int round = 0; going && !is_tempered(s); round++) {
    s->empty = round == MOST_TEMPERINGS;
    going = run_round(s, stretch, "tempering", 0.04);
  }
  return going;
}

static void take_draws(const sampler *s, double *points) {
  const size_t n = s->target->dimension, spacing = s->stretch.records / draws_per_chain(s);
  for (size_t i = 0; i < s->sampling->draws; i++) {
    const size_t record = (i / IFIT_CHAINS + 1) * spacing - 1;
    ifit_copy(points + i * n, s->chains[i % IFIT_CHAINS].past.points + record * n, n);
  }
}

/* The share of the draws that they are worth, in the coordinate where that is least. */
static double least_worth(sampler *s, const double *points) {
  const size_t n = s->target->dimension, count = s->sampling->draws;
  double least = 1;
  for (size_t j = 0; j < n && !s->failed; j++) {
    ifit_mixing mixing = {0};
    s->failed = !ifit_mixing_of(points + j, n, count, &mixing);
    least = fmin(least, isnan(mixing.effective) ? 0 : mixing.effective / (double)count);
  }
  return least;
}

/* A stretch with at least `spacing` steps between two draws. */
static ifit_stretch stretch_for(const sampler *s, double spacing) {
  const size_t draws = draws_per_chain(s), most = draws < MOST_RECORDS ? MOST_RECORDS / draws : 1;
  const double steps = ceil(spacing / (double)most);
  return (ifit_stretch){draws * (size_t)ceil(spacing / steps), (size_t)steps};
}

/* A chain that forgets at a steady rate has the correlation rho = (1 - w) / (1 + w) between draws
 * that are worth the share w, and rho^g between draws that are g times as far apart. */
static double growth_for(double worth) {
  const double growth = atanh(aimed_at) / atanh(fmax(worth, 1e-3));
  return fmax(least_growth, fmin(most_growth, growth));
}

static bool draw_all(sampler *s, double *points) {
  for (double spacing = FIRST_SPACING;;) {
    if (!run_round(s, stretch_for(s, spacing), "sampling", 0.3))
      return false;
    take_draws(s, points);
    const double worth = least_worth(s, points);
    if (worth >= (spacing < long_spacing ? enough : enough_when_long) || spacing == MOST_SPACING)
      return true;
    spacing = fmin(MOST_SPACING, spacing * growth_for(worth));
  }
}

bool ifit_sample_target(const ifit_sampling *sampling, ifit_sampled *sampled, ifit_arena *arena) {
  const ifit_target *target = sampling->target;
  *sampled = (ifit_sampled){0, IFIT_NEW(arena, double, sampling->draws * target->dimension)};
  sampler s = {sampling, target};
  ifit_team team;
  ifit_team_begin(&team, sampling->threads);
  const bool ready = sampled->points && allocate(&s) &&
                     ifit_reference_build(&s.reference, target,
                                          (ifit_starts){sampling->starts, sampling->start_count},
                                          s.runs->random, sampling->progress, &s.arena);
  if (ready && s.reference.count > 0 && temper_all(&s) && draw_all(&s, sampled->points))
    sampled->count = sampling->draws;
  ifit_team_end(&team);
  sampled->evaluations = s.evaluations;
  for (run *r = s.runs; r < s.runs + IFIT_RUNS; r++)
    ifit_arena_free(&r->arena);
  ifit_arena_free(&s.arena);
  return ready && !s.failed;
}
