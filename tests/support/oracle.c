#include "support/oracle.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_odeiv2.h>
#include <math.h>
#include <string.h>

enum { X, V, Z, Y, STATES };
typedef struct {
  double at[STATES];
} state;

typedef struct {
  const ifit_job *job;
  bool damper, maxwell, thornton, jkr, zener, jankowski, hertzdamp, pulls;
  double k1, k2, kc, tau, f_pull, a;
  double k, k3, c, alpha, beta, gamma, n, p, gauge, x_yield;
  double length;        /* of an impact, which turns a relaxing state into a length */
  double damping_power; /* of x */
  double deepest;       /* at a turning point so far */
  double motion;        /* sign of v, or 0 while friction holds the body */
  gsl_odeiv2_system system;
  gsl_odeiv2_step *stepper;
} oracle;

static double physical(const ifit_contact *contact, const char *name, double otherwise) {
  for (int slot = 0; slot < contact->law->parameter_count; slot++)
    if (strcmp(contact->law->parameters[slot].physical, name) == 0)
      return ifit_contact_value(contact, slot, IFIT_PHYSICAL);
  return otherwise;
}

static bool is_law(const ifit_contact *contact, const char *name) {
  return strcmp(contact->law->name, name) == 0;
}

static double signed_power(double x, double p) {
  return copysign(pow(fabs(x), p), x);
}

static double thornton_loading(const oracle *o, double x) {
  return x <= o->x_yield ? o->k * signed_power(x, 1.5)
                         : o->k * sqrt(o->x_yield) * (1.5 * x - 0.5 * o->x_yield);
}

static double thornton_force(const oracle *o, double x) {
  if (o->deepest <= o->x_yield || x >= o->deepest)
    return thornton_loading(o, x);
  const double most = thornton_loading(o, o->deepest), r = most / (o->k * sqrt(o->deepest));
  return most * signed_power(1 - (o->deepest - x) / r, 1.5);
}

/* The compression at which a JKR contact breaks. */
static double jkr_end(const oracle *o) {
  return -3 * pow(sqrt(o->f_pull / o->k) / 3, 4.0 / 3);
}

/* By Newton's method on x = r^4 - b r from above, where it converges to the larger root. */
static double jkr_force(const oracle *o, double x, double v) {
  const double b = 4 * sqrt(o->f_pull / o->k) / 3;
  double r = x > jkr_end(o) ? cbrt(b) + pow(fmax(x, 0), 0.25) : cbrt(b / 4);
  for (double step = r; x > jkr_end(o) && step > 1e-15 * r; r -= step)
    step = (r * r * r * r - b * r - x) / (4 * r * r * r - b);
  return o->k * pow(r, 6) - 2 * sqrt(o->k * o->f_pull) * r * r * r + o->c * r * r * v;
}

static double plastic_force(const oracle *o, double x, double v) {
  const double spring = x >= o->deepest ? o->k * x : o->k * o->deepest - o->k2 * (o->deepest - x);
  return o->pulls ? fmax(spring, -o->kc * x) + o->c * v : spring;
}

static double force(const oracle *o, const double *s) {
  if (o->jkr)
    return jkr_force(o, s[X], s[V]);
  if (o->k2 > 0)
    return plastic_force(o, s[X], s[V]);
  if (o->zener)
    return (o->k + o->k1) * signed_power(s[X], o->p) - o->k1 * s[Z] * pow(o->length, o->p - 1);
  if (o->hertzdamp)
    return o->k * signed_power(s[X], o->p) * (1 + o->a * s[V] / o->job->speed);
  if (o->jankowski && s[V] < 0)
    return o->k * signed_power(s[X], o->p);
  if (o->thornton)
    return thornton_force(o, s[X]);
  if (o->damper)
    return o->k * s[X] + o->k3 * s[X] * s[X] * s[X] + o->c * s[V];
  const double spring = o->k * (o->alpha * signed_power(s[o->maxwell ? Y : X], o->p) +
                                (1 - o->alpha) * signed_power(s[Z], o->p));
  return o->maxwell ? spring : spring + o->c * pow(fabs(s[X]), o->damping_power) * s[V];
}

static double push(const oracle *o, double t) {
  const ifit_loading *loading = o->job->loading;
  const ifit_push_table *table = loading->table;
  double u = loading->force + loading->acceleration * o->job->contact->mass;
  if (!table)
    return u;
  u += table->force[0];
  for (size_t i = 1; i < table->count; i++) {
    const double share = (t - table->time[i - 1]) / (table->time[i] - table->time[i - 1]);
    u += (table->force[i] - table->force[i - 1]) * fmax(0, fmin(1, share));
  }
  return u;
}

static double net_acceleration(const oracle *o, double t, const double *s) {
  return (push(o, t) - force(o, s)) / o->job->contact->mass;
}

static int rates(double t, const double s[], double d[], void *context) {
  const oracle *o = context;
  const double w = o->maxwell ? s[V] - force(o, s) / o->c : s[V];
  d[X] = s[V];
  d[V] = o->motion == 0 ? 0 : net_acceleration(o, t, s) - o->motion * o->job->loading->friction;
  d[Y] = w;
  d[Z] = o->gauge * w - o->beta * signed_power(s[Z], o->n) * fabs(w) -
         o->gamma * pow(fabs(s[Z]), o->n) * w;
  if (o->zener)
    d[Z] = (signed_power(s[X], o->p) * pow(o->length, 1 - o->p) - s[Z]) / o->tau;
  return GSL_SUCCESS;
}

static state stepped(oracle *o, state s, double t, double h) {
  double ignored[STATES];
  gsl_odeiv2_step_apply(o->stepper, t, h, s.at, ignored, NULL, NULL, &o->system);
  return s;
}

static bool released(const oracle *o, const double *s) {
  return o->motion <= 0 && (o->pulls ? s[X] - jkr_end(o) : force(o, s)) <= 0;
}

static bool eventful(const oracle *o, double t, const double *s) {
  if (o->motion == 0)
    return fabs(net_acceleration(o, t, s)) > o->job->loading->friction;
  return o->motion * s[V] < 0 || released(o, s);
}

static double step_to_event(oracle *o, state s, double t, double high) {
  double low = 0;
  for (int i = 0; i < 50; i++) {
    const double middle = (low + high) / 2;
    *(eventful(o, t + middle, stepped(o, s, t, middle).at) ? &high : &low) = middle;
  }
  return high;
}

static double peak_within(oracle *o, state s, double t, double high) {
  double low = 0;
  for (int i = 0; i < 30; i++) {
    const double a = low + (high - low) / 3, b = high - (high - low) / 3;
    if (force(o, stepped(o, s, t, a).at) < force(o, stepped(o, s, t, b).at))
      low = a;
    else
      high = b;
  }
  return force(o, stepped(o, s, t, low).at);
}

static double next_row_time(const ifit_push_table *table, double t) {
  for (size_t i = 0; table && i < table->count; i++)
    if (table->time[i] > t)
      return table->time[i];
  return INFINITY;
}

static ifit_outcome run(oracle *o, double time_scale, gsl_odeiv2_control *control,
                        gsl_odeiv2_evolve *evolve) {
  const ifit_job *job = o->job;
  state s = {{0, job->speed}}, older = s;
  ifit_outcome outcome = {.ending = IFIT_ENDED_TOGETHER, .peak_force = fmax(0, force(o, s.at))};
  for (double t = 0, older_t = 0, h = 1e-6 * time_scale; t < 400 * time_scale;) {
    const state before = s;
    const double start = t, stop = fmin(400 * time_scale, next_row_time(job->loading->table, t));
    h = fmin(h, 0.01 * time_scale);
    gsl_odeiv2_evolve_reset(evolve);
    gsl_odeiv2_evolve_apply(evolve, control, o->stepper, &o->system, &t, stop, &h, s.at);
    const bool event = eventful(o, t, s.at);
    if (event) {
      const double step = step_to_event(o, before, start, t - start);
      s = stepped(o, before, start, step);
      t = start + step;
    }
    const double middle = force(o, before.at), last = force(o, s.at);
    if (middle >= force(o, older.at) && (last < middle || event) && o->motion != 0) {
      const double first = peak_within(o, older, older_t, start - older_t);
      const double second = peak_within(o, before, start, t - start);
      outcome.peak_force = fmax(outcome.peak_force, fmax(first, second));
    }
    older = event ? s : before;
    older_t = event ? t : start;
    outcome.peak_force = fmax(outcome.peak_force, last);
    outcome.max_compression = fmax(outcome.max_compression, s.at[X]);
    outcome.duration = t;
    if (event && released(o, s.at)) {
      outcome.ending = IFIT_ENDED_APART;
      outcome.cor = -s.at[V] / job->speed;
      break;
    }
    if (event) {
      const double net = net_acceleration(o, t, s.at);
      o->motion = fabs(net) <= job->loading->friction ? 0 : copysign(1, net);
      o->deepest = outcome.max_compression;
      s.at[V] = older.at[V] = 0;
      if (o->motion >= 0 && isinf(next_row_time(job->loading->table, t)))
        break;
    }
  }
  return outcome;
}

ifit_outcome oracle_impact(const ifit_job *job) {
  const ifit_contact *c = job->contact;
  oracle o = {.job = job,
              .damper = is_law(c, "damper"),
              .maxwell = is_law(c, "bw-maxwell"),
              .thornton = is_law(c, "thornton"),
              .jkr = is_law(c, "jkr"),
              .zener = is_law(c, "zener"),
              .jankowski = is_law(c, "jankowski"),
              .hertzdamp = is_law(c, "hertzdamp"),
              .pulls = c->law->pulls,
              .k1 = physical(c, "k1", 0),
              .k2 = physical(c, "k2", 0),
              .kc = physical(c, "kc", 0),
              .tau = physical(c, "tau", 0),
              .f_pull = physical(c, "f_pull", 0),
              .a = physical(c, "a", 0),
              .k = physical(c, "k", 0),
              .k3 = physical(c, "k3", 0),
              .c = physical(c, "c", 0),
              .alpha = physical(c, "alpha", 1),
              .beta = physical(c, "beta", 0),
              .gamma = physical(c, "gamma", 0),
              .n = physical(c, "n", 1),
              .p = physical(c, "p", is_law(c, "thornton") || is_law(c, "jkr") ? 1.5 : 1),
              .gauge = c->gauge,
              .x_yield = physical(c, "x_yield", 0),
              .motion = 1};
  o.damping_power = is_law(c, "tsuji") || o.jankowski                           ? (o.p - 1) / 2
                    : is_law(c, "kuwabara-kono") || is_law(c, "spring-dashpot") ? o.p - 1
                                                                                : o.p;
  o.system = (gsl_odeiv2_system){rates, NULL, STATES, &o};
  o.stepper = gsl_odeiv2_step_alloc(gsl_odeiv2_step_rk8pd, STATES);
  const double stiffness = o.damper ? o.k : o.k * (o.alpha + (1 - o.alpha) * pow(o.gauge, o.p));
  const double time_scale = pow(c->mass / stiffness * pow(job->speed, 1 - o.p), 1 / (o.p + 1));
  const double length = o.length = job->speed * time_scale;
  const double size[STATES] = {length, job->speed, length, length};
  gsl_odeiv2_control *control = gsl_odeiv2_control_scaled_new(1e-17, 1e-13, 1, 0, size, STATES);
  gsl_odeiv2_evolve *evolve = gsl_odeiv2_evolve_alloc(STATES);
  const ifit_outcome outcome = run(&o, time_scale, control, evolve);
  gsl_odeiv2_evolve_free(evolve);
  gsl_odeiv2_control_free(control);
  gsl_odeiv2_step_free(o.stepper);
  return outcome;
}

double outcome_distance(const ifit_outcome *a, const ifit_outcome *b) {
  /* Rounding decides whether a contact that has all but come to rest lets go. */
  if (a->ending != b->ending && fmax(a->cor, b->cor) < 1e-12 &&
      a->ending + b->ending == IFIT_ENDED_TOGETHER)
    return 0;
  if (a->ending != b->ending || a->ending == IFIT_GAVE_UP)
    return INFINITY;
  if (a->ending == IFIT_ENDED_TOGETHER)
    return 0;
  /* A law that pulls may never push, and then both peaks are 0. */
  const double peak_error = a->peak_force == b->peak_force ? 0 : a->peak_force / b->peak_force - 1;
  const double errors[] = {a->cor - b->cor, a->duration / b->duration - 1,
                           a->max_compression / b->max_compression - 1, peak_error};
  double largest = 0;
  for (size_t i = 0; i < IFIT_COUNT(errors); i++)
    largest = isnan(errors[i]) ? INFINITY : fmax(largest, fabs(errors[i]));
  return largest;
}
