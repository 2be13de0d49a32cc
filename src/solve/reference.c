/* Laplace's approximation at a mode sees nothing of a valley that bends away from it, and chains
 * that start there take far longer to find its ends than their diagnostics show. So scouts are sent
 * out from the components and brought down to the valley's floor. One that lands where the mixture
 * falls short of the target becomes a component, and sends out the next (after Bornkamp, 2011). */
#include "solve/reference.h"

#include "core/algebra.h"
#include "core/parallel.h"

#include <math.h>

enum { MOST_CLIMBS = 8, PROJECTIONS = 2 };

/* Scouts in one wave, waves, and the numbers that the matrices of their components may hold. */
enum { SCOUTS = 24, MOST_WAVES = 16, MOST_ADDED = 80, MOST_ENTRIES = 20000 };

static const double start_reach = 1;

/* A start climbs for as long as a step raises the log-density by this much. */
static const double least_climb = 1;

/* Of the logarithm of the weight around a point, below the best one's: a start is left out beyond
 * the first, and scouts go no further than the second. */
static const double hopeless = 20, faint = 11;

/* As shares of the way that a scout has come: the reaches of its steps to the floor, which are too
 * short to slide back along it; and that of its component. */
static const double projecting_reaches[] = {0.25, 0.08}, own_reach = 1;

/* A component covers a point within this squared distance a dimension, in its own deviations,
 * unless the target's logarithm there is higher than its own by the shortfall. */
static const double nearby = 0.5, shortfall = 1;

/* The share of the whole box. */
static const double box_share = 0.05;

/* The factor on the reference's variances. Each dimension adds to what tempering must undo. */
static double widening(size_t dimension) {
  return 1 + 6 / sqrt((double)dimension);
}

void ifit_component_temper(ifit_component *component, const ifit_target *target, double power) {
  const size_t n = target->dimension;
  double *precision = component->first_covariance;
  const double factor = power + (1 - power) / widening(n);
  for (size_t i = 0; i < n * n; i++)
    precision[i] *= factor;
  /* That of a uniform distribution over the box. */
  for (size_t j = 0; j < n; j++)
    precision[j * n + j] += 12 / pow(target->upper[j], 2);
  component->weight = ifit_component_settle(component, n, target->upper);
}

/* What is known of a component besides its shape. */
typedef struct {
  double height;   /* the target's logarithm at its centre */
  double distance; /* that it came as a scout; 0 for a start */
} survey;

typedef struct {
  const ifit_target *target;
  ifit_mixture *mixture; /* the components at work follow its own, each with its point in `mean` */
  survey *surveys;
  ifit_progress *progress;
  atomic_bool failed;
} builder;

static double log_weight(const builder *b, size_t k) {
  const ifit_component *component = &b->mixture->components[k];
  return component->weight > 0 ? b->surveys[k].height - component->log_height : -INFINITY;
}

static double best_log_weight(const builder *b) {
  double best = -INFINITY;
  for (size_t k = 0; k < b->mixture->count; k++)
    best = fmax(best, log_weight(b, k));
  return best;
}

/* `work` has room for a point. */
static bool is_covered(const builder *b, const double *point, double height, double *work) {
  const ifit_mixture *m = b->mixture;
  const double power = (m->freedom + (double)m->dimension) / 2;
  for (size_t k = 0; k < m->count; k++) {
    if (m->components[k].weight == 0)
      continue;
    const double squares = ifit_component_whiten(&m->components[k], m->dimension, point, work);
    if (squares < nearby * (double)m->dimension &&
        b->surveys[k].height - power * log1p(squares / m->freedom) > height - shortfall)
      return true;
  }
  return false;
}

static bool approximate(const ifit_target *target, void *scratch, ifit_component *component,
                        double reach) {
  return target->approximate(target->context, scratch, component->mean, reach,
                             component->first_mean, component->first_covariance);
}

static double height_at(const ifit_target *target, void *scratch, const double *point) {
  double height = -INFINITY;
  target->log_density(target->context, scratch, point, 1, &height);
  return height;
}

/* Moves a start towards its mode, and returns the log-density there. */
static double climb(const ifit_target *target, void *scratch, ifit_component *component) {
  double here = height_at(target, scratch, component->mean), reach = start_reach;
  for (int i = 0; i < MOST_CLIMBS && approximate(target, scratch, component, reach); i++) {
    const double there = height_at(target, scratch, component->first_mean);
    if (fabs(there - here) < least_climb)
      break;
    if (there > here) {
      ifit_copy(component->mean, component->first_mean, target->dimension);
      here = there;
    } else {
      reach /= 4;
    }
  }
  return here;
}

static double project(const ifit_target *target, void *scratch, ifit_component *component,
                      double reach) {
  for (int i = 0; i < PROJECTIONS; i++) {
    if (!approximate(target, scratch, component, reach))
      return -INFINITY;
    ifit_copy(component->mean, component->first_mean, target->dimension);
  }
  return height_at(target, scratch, component->mean);
}

static void shape_one(const builder *b, void *scratch, size_t k) {
  const ifit_target *target = b->target;
  ifit_component *component = &b->mixture->components[k];
  survey *own = &b->surveys[k];
  const bool scout = own->distance > 0;
  const double reach = own->distance * projecting_reaches[k % IFIT_COUNT(projecting_reaches)];
  own->height =
      scout ? project(target, scratch, component, reach) : climb(target, scratch, component);
  if (!isfinite(own->height) ||
      is_covered(b, component->mean, own->height, component->first_mean) ||
      !approximate(target, scratch, component,
                   scout ? fmin(start_reach, own_reach * own->distance) : start_reach))
    return;
  if (scout)
    ifit_copy(component->first_mean, component->mean, target->dimension);
  ifit_component_temper(component, target, 0);
}

static void shape_some(void *context, ifit_shared_loop *loop) {
  builder *b = context;
  ifit_arena arena = {0};
  void *scratch = IFIT_NEW(&arena, char, b->target->scratch_size);
  for (size_t i = 0; ifit_next_index(loop, &i);) {
    b->mixture->components[b->mixture->count + i].weight = 0;
    if (scratch && !ifit_should_stop(b->progress))
      shape_one(b, scratch, b->mixture->count + i);
  }
  if (arena.failed)
    b->failed = true;
  ifit_arena_free(&arena);
}

static void send_scout(const builder *b, size_t from, size_t k, gsl_rng *random) {
  const ifit_mixture *m = b->mixture;
  const ifit_mixture parent = {m->dimension, 1, m->freedom, &m->components[from]};
  double *point = m->components[k].mean, squares = 0;
  (void)ifit_mixture_draw(&parent, b->target, random, point);
  for (size_t j = 0; j < m->dimension; j++) {
    point[j] = fmax(0, fmin(b->target->upper[j], point[j]));
    squares += pow(point[j] - m->components[from].mean[j], 2);
  }
  b->surveys[k].distance = sqrt(squares);
}

/* Sends a wave from those of the components from `first` on that are not faint. Its scouts become
 * components, until there are `most`. */
static void send_wave(builder *b, size_t first, size_t most, gsl_rng *random, double *work) {
  ifit_mixture *m = b->mixture;
  const size_t known = m->count;
  const double least = best_log_weight(b) - faint;
  size_t sent = 0;
  for (size_t i = 0; sent < SCOUTS && i < SCOUTS * (known - first); i++)
    if (log_weight(b, first + i % (known - first)) > least)
      send_scout(b, first + i % (known - first), known + sent++, random);
  ifit_parallel_share(IFIT_IDLE_THREADS, sent, shape_some, b);
  for (size_t k = known; k < known + sent && m->count < most; k++) {
    const ifit_component scout = m->components[k];
    if (!(log_weight(b, k) > least) || is_covered(b, scout.mean, b->surveys[k].height, work))
      continue;
    m->components[k] = m->components[m->count];
    b->surveys[m->count] = b->surveys[k];
    m->components[m->count++] = scout;
  }
}

/* Laplace's estimate of a mode's weight is rough in a curved valley, so only its root is trusted,
 * and only for half of the reference. */
static void weigh(const builder *b) {
  const double best = best_log_weight(b);
  double total = 0, kept = 0;
  for (size_t k = 0; k < b->mixture->count; k++) {
    total += exp((log_weight(b, k) - best) / 2);
    kept += log_weight(b, k) > best - hopeless;
  }
  for (size_t k = 0; k < b->mixture->count; k++) {
    const double below = best - log_weight(b, k);
    b->mixture->components[k].weight = below < hopeless ? exp(-below / 2) / total + 1 / kept : 0;
  }
  ifit_mixture_normalise(b->mixture);
}

static void add_box(ifit_mixture *reference, const ifit_target *target) {
  ifit_component *box = &reference->components[reference->count++];
  ifit_zero(box->first_covariance, target->dimension * target->dimension);
  for (size_t j = 0; j < target->dimension; j++)
    box->first_mean[j] = target->upper[j] / 2;
  ifit_component_temper(box, target, 1);
  box->weight *= box_share;
  ifit_mixture_normalise(reference);
}

bool ifit_reference_build(ifit_mixture *reference, const ifit_target *target, ifit_starts starts,
                          gsl_rng *random, ifit_progress *progress, ifit_arena *arena) {
  const size_t n = target->dimension;
  const size_t most = starts.count + (size_t)fmin(MOST_ADDED, MOST_ENTRIES / (double)(n * n));
  *reference = ifit_mixture_new(n, most + SCOUTS, arena);
  builder b = {target, reference, IFIT_NEW(arena, survey, most + SCOUTS), progress};
  double *work = IFIT_NEW(arena, double, n);
  if (arena->failed)
    return false;
  for (size_t k = 0; k < starts.count; k++)
    ifit_copy(reference->components[k].mean, starts.points + k * n, n);
  ifit_parallel_share(IFIT_IDLE_THREADS, starts.count, shape_some, &b);
  reference->count = starts.count;
  /* A wave that finds nothing is followed by two from all the components, and then by none. */
  for (size_t wave = 0, first = 0, empty = 0;
       wave < MOST_WAVES && empty < 3 && reference->count < most && !b.failed; wave++) {
    const size_t known = reference->count;
    send_wave(&b, first, most, random, work);
    empty = reference->count > known ? 0 : empty + 1;
    first = empty > 0 ? 0 : known;
  }
  weigh(&b);
  if (reference->count > 0)
    add_box(reference, target);
  return !b.failed;
}
