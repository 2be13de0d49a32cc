/* The flights give the sensor's noise. How much the bounces scatter shows only against a law, so it
 * is chosen after the search, by restricted maximum likelihood. */
#include "experiment/track/scatter.h"

#include "experiment/track/filter.h"

#include <math.h>
#include <stdlib.h>

/* The search runs with this much, which forgives a law its small faults. */
const double ifit_track_first_scatter[SCATTER_COUNT] = {0.005, 0.02, 0.005};

/* The choices are that, times these powers of 2. The least stands for none. */
enum { LEAST_POWER = -12, MOST_POWER = 6 };

/* In -2 log likelihood: what a scatter must gain to count. Noise alone does so in about one
 * record of fifty, for any of the three. */
static const double least_gain = 6;

/* The law will be fitted again, so errors that a longer or a livelier contact removes are no
 * scatter. */
enum { AS_FITTED, LONGER, LIVELIER, VERSIONS };

/* The factors on the duration and on cor that give the slopes of the residuals in them. */
static const double longer_factor = 1.001, livelier_factor = 1.0001;

/* Added to the squared norm of such a change, so that one that the data cannot see is not made. */
static const double least_norm = 1e-6;

typedef struct {
  track *data;
  track_workspace *workspace;
  size_t count;
  double *rows[VERSIONS];
} chooser;

static void scale_table(rebound_table *table, double time, double cor) {
  table->sag *= time * time;
  for (int i = 0; i < table->count; i++) {
    rebound *r = &table->nodes[i];
    *r = (rebound){r->height * cor * cor, r->duration * time, r->climb * cor, r->depth * time};
    for (int j = 0; j <= REBOUND_PIECES; j++)
      table->shapes[i].x[j] *= time;
  }
}

static double dot(const chooser *c, int a, int b) {
  double sum = 0;
  for (size_t i = 0; i < c->count; i++)
    sum += c->rows[a][i] * c->rows[b][i];
  return sum;
}

static void subtract(const chooser *c, int from, double factor, int other) {
  for (size_t i = 0; i < c->count; i++)
    c->rows[from][i] -= factor * c->rows[other][i];
}

/* -2 log likelihood, with those two changes projected out of the residuals. */
static double deviance(const chooser *c) {
  track_workspace *w = c->workspace;
  double sum = ifit_track_filter(c->data, IFIT_FINE, NULL, w, c->rows[AS_FITTED]).log_determinant;
  for (int version = LONGER; version < VERSIONS; version++) {
    const double time = version == LONGER ? longer_factor : 1;
    const double cor = version == LIVELIER ? livelier_factor : 1;
    scale_table(&w->table, time, cor);
    ifit_track_filter(c->data, IFIT_FINE, NULL, w, c->rows[version]);
    scale_table(&w->table, 1 / time, 1 / cor);
    subtract(c, version, 1, AS_FITTED);
  }
  for (int version = VERSIONS; version-- > LONGER;) {

    const double norm = dot(c, version, version) + least_norm;
    for (int other = 0; other < version; other++)
      subtract(c, other, dot(c, other, version) / norm, version);
    sum += log(norm);
  }
  return sum + dot(c, AS_FITTED, AS_FITTED);
}

static void choose(const chooser *c, int which) {
  double *scatter = &c->data->scatter[which], best = *scatter, least = INFINITY;
  for (int half_power = 2 * LEAST_POWER; half_power <= 2 * MOST_POWER; half_power++) {
    *scatter = ifit_track_first_scatter[which] * exp2(half_power / 2.0);
    const double cost = deviance(c) + (half_power > 2 * LEAST_POWER ? least_gain : 0);
    if (cost < least) {
      least = cost;
      best = *scatter;
    }
  }
  *scatter = best;
}

bool ifit_track_reweigh(ifit_experiment *experiment, const ifit_contact *contact,
                        const double *noise) {
  (void)noise;
  const ifit_layout *layout = &experiment->layout[IFIT_FINE];
  chooser c = {experiment->data, malloc(layout->scratch_size), layout->residual_count};
  double *rows = calloc(VERSIONS * c.count, sizeof *rows);
  const bool ready = c.workspace && rows &&
                     ifit_rebound_tabulate_exactly(&c.workspace->table, experiment, contact,
                                                   &c.data->flights.motion, c.data->speeds, NULL);
  for (size_t version = 0; ready && version < VERSIONS; version++)
    c.rows[version] = rows + version * c.count;
  for (int turn = 0; ready && turn < 2 * SCATTER_COUNT; turn++)
    choose(&c, turn % SCATTER_COUNT);
  free(c.workspace);
  free(rows);
  return ready;
}
