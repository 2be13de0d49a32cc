/* Generalised least squares for a track, at a cost in proportion to its contacts.
 *
 * An error in one apex shows in the contact before it, in the samples of the contact after it, and
 * in the next apex. A Kalman filter on that error turns these into independent innovations of unit
 * variance. The surface and the two accelerations are shared by all contacts, so the innovations
 * are carried as linear functions of their corrections (an augmented filter). At the end, each
 * correction is set to reach the value that was given, or else solved for by least squares. */
#include "experiment/track/filter.h"

#include "experiment/clamp.h"
#include "experiment/track/passage.h"

#include <math.h>

/* Two for the accelerations, and one for contacts that reach into the flights. */
enum { EXTRA_ROWS = 3 };

static const size_t most_contacts[IFIT_FIDELITY_COUNT] = {8, 100, SIZE_MAX};

/* The motion is not linear in the surface. A fixed count keeps the residuals smooth. */
static const int rounds[IFIT_FIDELITY_COUNT] = {2, 3, 3};

/* The longest step of the surface in one round, as a share of the record's range. */
static const double surface_step_share = 0.25;

/* One in so many of a flight's samples lies near enough to its end to feel an overlong contact. */
static const double samples_per_edge_sample = 10;

/* The step of the differences in the landing speed, as a share of it. */
static const double speed_step_share = 0.02;

/* A rebound counts as at least this share of the landing speed, where a slope divides by it. */
static const double least_rebound_share = 0.1;

/* Hysteresis and friction move the place of rest by about this share of the sag. */
static const double rest_doubt_share = 0.2;

typedef struct {
  const track *data;
  const rebound_table *table;
  track_error mean[2]; /* of the true apex less the fitted one */
  double covariance[2][2];
  track_error *next; /* where innovations go */
  double log_variances, intrusion;
} filter;

/* a + factor * b */
static track_error plus(track_error a, double factor, track_error b) {
  for (int i = 0; i < TERM_COUNT; i++)
    a.term[i] += factor * b.term[i];
  return a;
}

/* Takes in a measurement `value` of slope . (the error of the apex), with this variance. */
static void observe(filter *f, track_error value, const double *slope, double variance) {
  double gain[2];
  for (int i = 0; i < 2; i++) {
    gain[i] = f->covariance[i][0] * slope[0] + f->covariance[i][1] * slope[1];
    value = plus(value, -slope[i], f->mean[i]);
  }
  variance += fmax(0, gain[0] * slope[0] + gain[1] * slope[1]);
  for (int i = 0; i < 2; i++) {
    f->mean[i] = plus(f->mean[i], gain[i] / variance, value);
    for (int j = 0; j < 2; j++)
      f->covariance[i][j] -= gain[i] * gain[j] / variance;
  }
  *f->next++ = plus((track_error){0}, 1 / sqrt(variance), value);
  f->log_variances += log(variance);
}

static track_error apex_shift(const track_flight *flight, int i) {
  return (track_error){{0, 0, flight->shift[i][GRAVITY], flight->shift[i][FRICTION]}};
}

static void begin_at(filter *f, const track_flight *flight) {
  for (int i = 0; i < 2; i++) {
    f->mean[i] = apex_shift(flight, i);
    for (int j = 0; j < 2; j++)
      f->covariance[i][j] = flight->covariance[i][j];
  }
}

/* How a quantity of a passage changes with the apex before it, and with the shared unknowns. */
typedef struct {
  double by_apex[2];
  track_error by_shared;
} slopes;

/* For a quantity with these slopes in the time of touch and the landing speed. */
static slopes through_landing(const track_passage *p, double by_touch, double by_speed) {
  const ifit_flight *motion = p->motion;
  const double falling = motion->gravity - motion->friction, speed = p->speed;
  const double by_height = (by_touch + by_speed * (falling - motion->drag * speed * speed)) / speed;
  const double by_falling =
      (by_speed * speed - by_touch * (p->touch - p->from[APEX_TIME])) / (2 * falling);
  return (slopes){{by_touch, -by_height}, {{0, by_height, by_falling, -by_falling}}};
}

static double position_variance(const track *data, const track_passage *p, double samples) {
  const double scatter = data->scatter[SCATTER_DEPTH] * p->speed * data->extent.longest;
  return data->flights.noise * data->flights.noise / samples + scatter * scatter;
}

/* An apex stands for samples that showed no contact force. A law whose contact reaches in among
 * them contradicts those near the edge. */
static void check_edges(filter *f, const track_passage *p, const track_contact *contact) {
  for (int side = 0; side < 2; side++) {
    const track_flight *flight = &f->data->flights.items[contact->flight] + side;
    const double near_edge = 1 + (double)(flight->end - flight->first) / samples_per_edge_sample;
    const double off = ifit_track_off_flight(p, side, contact->edges[side]);
    f->intrusion += off * off / position_variance(f->data, p, near_edge);
  }
}

static void observe_bin(filter *f, const track_passage *p, const track_bin *bin) {
  ifit_flight_point at = ifit_track_passage_at(p, bin->time - bin->spread);
  if (bin->spread > 0) {
    /* Two points give the mean over the bin exactly for a cubic. */
    const ifit_flight_point later = ifit_track_passage_at(p, bin->time + bin->spread);
    at = (ifit_flight_point){(at.drop + later.drop) / 2, (at.velocity + later.velocity) / 2};
  }
  /* The path scales with the speed: closely enough for the small corrections that this carries. */
  slopes s = through_landing(p, -at.velocity, at.drop / p->speed);
  s.by_shared.term[TERM_SURFACE] += 1;
  observe(f, plus((track_error){{bin->position - p->surface - at.drop}}, -1, s.by_shared),
          s.by_apex, position_variance(f->data, p, bin->count));
}

/* The next apex that the law predicts, less the fitted one. */
static void predict_apex(const filter *f, const track_passage *p, const track_flight *next,
                         slopes *apex) {
  const double change = 2 * speed_step_share * p->speed;
  const rebound *r = &p->rebound;
  const rebound slow = ifit_rebound_at(f->table, p->speed * (1 - speed_step_share));
  const rebound fast = ifit_rebound_at(f->table, p->speed * (1 + speed_step_share));
  apex[APEX_TIME] =
      through_landing(p, 1, (fast.duration + fast.climb - slow.duration - slow.climb) / change);
  apex[APEX_POSITION] = through_landing(p, 0, (slow.height - fast.height) / change);
  const double rising = p->motion->gravity + p->motion->friction;
  /* Friction also takes its work out of the contact, on the way in and on the way out. */
  const double lower = 2 * r->depth / rising;
  const double sooner = lower / fmax(rising * r->climb, least_rebound_share * p->speed);
  /* Noise can make the flights' friction negative, and then the law was tabulated with none. */
  const double untabulated = fmin(0, p->motion->friction);
  const track_error own[2] = {
      {{p->touch + r->duration + r->climb - next->apex[APEX_TIME] - sooner * untabulated, 0,
        -r->climb / rising, -r->climb / rising - sooner}},
      {{p->surface - r->height - next->apex[APEX_POSITION] + lower * untabulated, 1,
        r->height / rising, r->height / rising + lower}}};
  for (int i = 0; i < 2; i++)
    apex[i].by_shared = plus(apex[i].by_shared, 1, own[i]);
}

/* Carries the error of one apex on to the next, and adds the scatter of the bounce between. */
static void advance(filter *f, const track_passage *p, const track_flight *next) {
  slopes apex[2];
  predict_apex(f, p, next, apex);
  const track *data = f->data;
  const double rising = p->motion->gravity + p->motion->friction;
  const double longer = data->scatter[SCATTER_COR] * p->speed / rising;
  const double launch = rising * fmax(0, next->apex[APEX_TIME] - p->touch);
  const double kick[2] = {longer, -launch * longer};
  const filter old = *f;
  for (int i = 0; i < 2; i++) {
    const double *a = apex[i].by_apex;
    f->mean[i] = plus(plus(apex[i].by_shared, a[0], old.mean[0]), a[1], old.mean[1]);
    for (int j = 0; j < 2; j++) {
      f->covariance[i][j] = kick[i] * kick[j];
      for (int k = 0; k < 2; k++)
        f->covariance[i][j] +=
            (a[0] * old.covariance[0][k] + a[1] * old.covariance[1][k]) * apex[j].by_apex[k];
    }
  }
  const double delay = data->scatter[SCATTER_TIMING] * data->extent.longest;
  f->covariance[APEX_TIME][APEX_TIME] += delay * delay;
}

/* Its position, and then the part of its time that is independent of that. */
static void observe_apex(filter *f, const track_flight *flight) {
  const double(*c)[2] = flight->covariance;
  const double tie = c[APEX_TIME][APEX_POSITION] / c[APEX_POSITION][APEX_POSITION];
  const track_error position = apex_shift(flight, APEX_POSITION);
  observe(f, position, (const double[]){0, 1}, c[APEX_POSITION][APEX_POSITION]);
  observe(f, plus(apex_shift(flight, APEX_TIME), -tie, position), (const double[]){1, -tie},
          c[APEX_TIME][APEX_TIME] - tie * c[APEX_TIME][APEX_POSITION]);
}

/* What the flights alone say about the accelerations: the Cholesky factor of their information. */
static void observe_accelerations(filter *f) {
  const double(*information)[2] = f->data->flights.information;
  const double first = sqrt(information[GRAVITY][GRAVITY]);
  const double tie = information[GRAVITY][FRICTION] / first;
  *f->next++ = (track_error){{0, 0, first, tie}};
  *f->next++ = (track_error){{0, 0, 0, sqrt(information[FRICTION][FRICTION] - tie * tie)}};
}

/* The body comes to rest at the surface plus the law's sag. */
static void observe_rest(filter *f, double surface) {
  const track_bin *rest = &f->data->rest;
  const double sd =
      hypot(f->data->flights.noise / sqrt(rest->count), rest_doubt_share * f->table->sag);
  *f->next++ = (track_error){{(rest->position - surface - f->table->sag) / sd, -1 / sd}};
}

static size_t stride(const track *data, ifit_fidelity fidelity) {
  return 1 + (data->contact_count - 1) / most_contacts[fidelity];
}

size_t ifit_track_residual_count(const track *data, ifit_fidelity fidelity) {
  size_t count = EXTRA_ROWS + (data->rest.count > 0);
  for (size_t i = 0; i < data->contact_count; i += stride(data, fidelity))
    count += 2 + data->contacts[i].bin_count;
  return count;
}

/* One pass over every `every`-th contact, linearised about this surface. */
static void run(filter *f, size_t every, double surface) {
  const track *data = f->data;
  size_t reached = SIZE_MAX;
  for (size_t i = 0; i < data->contact_count; i += every) {
    const track_contact *contact = &data->contacts[i];
    const track_flight *before = &data->flights.items[contact->flight];
    if (contact->flight != reached)
      begin_at(f, before);
    track_passage passage;
    ifit_track_pass(data, f->table, contact, surface, contact->binned, &passage);
    if (contact->binned)
      check_edges(f, &passage, contact);
    for (size_t b = 0; b < contact->bin_count; b++)
      observe_bin(f, &passage, &contact->bins[b]);
    reached = contact->flight + 1;
    advance(f, &passage, before + 1);
    observe_apex(f, before + 1);
  }
  *f->next++ = (track_error){{sqrt(f->intrusion)}};
  observe_accelerations(f);
  if (data->rest.count > 0)
    observe_rest(f, surface);
}

/* The corrections that leave the least squares, after a leading 1. One that is not NaN in `held`
 * takes that value. Returns the log determinant of the normal equations of the others. */
static double solve_shared(const track_error *errors, size_t count, const double *held,
                           double *correction) {
  track_error normal[TERM_COUNT] = {0};
  for (size_t e = 0; e < count; e++)
    for (int i = 1; i < TERM_COUNT; i++)
      normal[i] = plus(normal[i], errors[e].term[i], errors[e]);
  for (int i = 1; i < TERM_COUNT; i++)
    if (!isnan(held[i])) {
      normal[i] = (track_error){{-held[i]}};
      normal[i].term[i] = 1;
    }
  double log_determinant = 0;
  for (int i = TERM_COUNT; i-- > 1;) {
    log_determinant += log(normal[i].term[i]);
    for (int j = 1; j < TERM_COUNT; j++)
      if (j != i)
        normal[j] = plus(normal[j], -normal[j].term[i] / normal[i].term[i], normal[i]);
  }
  correction[TERM_CONSTANT] = 1;
  for (int i = 1; i < TERM_COUNT; i++)
    correction[i] = -normal[i].term[TERM_CONSTANT] / normal[i].term[i];
  return log_determinant;
}

track_solution ifit_track_filter(const track *data, ifit_fidelity fidelity,
                                 const track_shared *given, track_workspace *w, double *residuals) {
  static const track_shared all_open = {NAN, {NAN, NAN}};
  given = given ? given : &all_open;
  const ifit_flight *motion = &data->flights.motion;
  const bool seeks_surface = isnan(given->surface);
  const double held[TERM_COUNT] = {[TERM_SURFACE] = seeks_surface ? NAN : 0,
                                   [TERM_GRAVITY] = given->acceleration[GRAVITY] - motion->gravity,
                                   [TERM_FRICTION] =
                                       given->acceleration[FRICTION] - motion->friction};
  const size_t every = stride(data, fidelity);

  double surface = seeks_surface ? data->extent.surface : given->surface;
  double correction[TERM_COUNT] = {0}, log_determinant = 0;
  size_t count = 0;
  for (int round = 0; round < (seeks_surface ? rounds[fidelity] : 1); round++) {
    filter f = {data, &w->table, .next = w->errors};
    run(&f, every, surface);
    count = (size_t)(f.next - w->errors);
    log_determinant = f.log_variances + solve_shared(w->errors, count, held, correction);
    surface += ifit_clamp_size(correction[TERM_SURFACE], surface_step_share * data->range);
  }
  for (size_t e = 0; e < count && residuals; e++) {
    residuals[e] = 0;
    for (int i = 0; i < TERM_COUNT; i++)
      residuals[e] += w->errors[e].term[i] * correction[i];
  }
  return (track_solution){
      {surface,
       {motion->gravity + correction[TERM_GRAVITY], motion->friction + correction[TERM_FRICTION]}},
      log_determinant,
      sqrt((double)every)};
}
