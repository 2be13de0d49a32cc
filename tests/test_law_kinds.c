/* The simple laws, and one of a user's, fitted back from each kind of experiment. The data are
 * simulated here in tiny fixed steps, with none of the library. */
#include "core/error.h"
#include "support/written_laws.h"

#include <string.h>

enum { ROWS = 1200 };
static const double mass = 0.25, gravity = 9.81;

typedef struct {
  int law;
  double q[3]; /* the stiffness, the loss, and perhaps an exponent */
} truth;

/* Each loses a tenth to a third of its speed at 2 m/s, in a contact of about 20 ms. */
static const truth truths[] = {
    {MY_SPRING_DASHPOT, {6e3, 6}},       {MY_HUNT_CROSSLEY, {6e4, 9e3, 1.5}},
    {MY_KUWABARA_KONO, {3e4, 35, 1.35}}, {MY_TSUJI, {1e5, 25, 1.6}},
    {MY_THORNTON, {8e4, 2e-3}},          {WALTON_BRAUN, {5e3, 0.8}},
};

static double force_of(const truth *t, double x, double v, double deepest) {
  const ifit_law_point point = {fmax(0, x), v, copysign(1, v), fmax(x, deepest), t->q};
  return written_laws[t->law].force(NULL, &point);
}

typedef struct {
  double x, v, force, deepest;
  bool touching;
  double time, touched_at, left_at;
} body;

/* Flight is exact, and ends on the surface. Contact takes midpoint steps. */
static void advance(const truth *t, body *b, double m, double g, double until) {
  while (b->time < until) {
    double h = fmin(until - b->time, b->touching ? 1e-5 : INFINITY), a = g, mean = 0;
    if (b->touching) {
      mean = b->v + h / 2 * (g - force_of(t, b->x, b->v, b->deepest) / m);
      a -= force_of(t, b->x + h / 2 * b->v, mean, b->deepest) / m;
    } else {
      const double root = sqrt(b->v * b->v - 2 * g * b->x),
                   flight = g > 0 ? (root - b->v) / g : INFINITY;
      if (flight <= h) {
        *b = (body){0, root, .touching = true, b->time + flight, b->time + flight};
        continue;
      }
      mean = b->v + h / 2 * g;
    }
    b->x += h * mean;
    b->v += h * a;
    b->time += h;
    b->deepest = fmax(b->deepest, b->x);
    b->force = b->touching ? fmax(0, force_of(t, b->x, b->v, b->deepest)) : 0;
    if (b->touching && b->v < 0 && (b->force == 0 || b->x <= 0))
      *b = (body){b->x, b->v, 0, b->deepest, false, b->time, b->touched_at, b->time};
  }
}

typedef struct {
  const char *headers[4], *settings;
  size_t rows;
  double columns[4][ROWS];
} table;

static void add_row(table *data, double a, double b, double c, double d) {
  const double row[] = {a, b, c, d};
  for (size_t i = 0; i < IFIT_COUNT(row); i++)
    data->columns[i][data->rows] = row[i];
  data->rows++;
}

static void impacts(const truth *t, table *data) {
  *data = (table){{"speed", "mass", "cor", "duration"}, "kind impacts"};
  for (int i = 0; i < 8; i++) {
    const double speed = 0.5 * pow(1.4, i), m = i % 2 ? mass : 2 * mass;
    body b = {0, speed, .touching = true};
    advance(t, &b, m, 0, 1);
    add_row(data, speed, m, -b.v / speed, b.left_at);
  }
}

static void loop(const truth *t, table *data) {
  *data = (table){{"displacement", "force"}, "kind loop; speed 2"};
  for (body b = {0, 2, .touching = true}; b.touching;) {
    advance(t, &b, mass, 0, b.time + 2e-4);
    add_row(data, b.x, b.force, 0, 0);
  }
}

static void pulse(const truth *t, table *data) {
  *data = (table){{"time", "force"}, "kind pulse; speed 2"};
  body b = {0, 2, .touching = true};
  for (int i = -200; i < 800; i++) {
    advance(t, &b, mass, 0, (i + 0.5) * 4e-5);
    add_row(data, i * 4e-5, b.force, 0, 0);
  }
}

/* Three smooth strokes. The second stops short of the first, and the third goes beyond both. */
static void cycle(const truth *t, table *data) {
  *data = (table){{"time", "displacement", "force"}, "kind cycle"};
  const double depths[] = {0.008, 0.007, 0.012}, period = 0.1, gap = 0.002;
  double deepest = 0;
  for (int i = 0; i < ROWS; i++) {
    const double time = 3 * period * i / ROWS, angle = 2 * M_PI * time / period;
    const double half = (depths[3 * i / ROWS] + gap) / 2, x = half * (1 - cos(angle)) - gap;
    deepest = fmax(deepest, x);
    const double force = force_of(t, x, half * sin(angle) * 2 * M_PI / period, deepest);
    add_row(data, time, x + gap, x > 0 ? fmax(0, force) : 0, 0);
  }
}

static void track(const truth *t, table *data) {
  *data = (table){{"time", "position"}, "kind track"};
  body b = {-0.3};
  for (int i = 0; i < ROWS; i++) {
    advance(t, &b, mass, gravity, i * 1.25e-3);
    add_row(data, b.time, -b.x, 0, 0);
  }
}

/* Times alone hardly give the spring, so that is fixed. */
static void bounce_times(const truth *t, table *data) {
  *data = (table){{"time"},
                  format("kind bounce-times; gravity %g; fix k=%g%s", gravity, t->q[0],
                         t->q[2] > 0 ? format(",p=%g", t->q[2]) : "")};
  for (body b = {-2}; data->rows < 8;) {
    const double before = b.touched_at;
    advance(t, &b, mass, gravity, b.time + 0.01);
    if (b.touched_at > before)
      add_row(data, b.touched_at, 0, 0, 0);
  }
}

static ifit_result *fit(const truth *t, const table *data, const char *limits) {
  const ifit_law_definition *written = &written_laws[t->law];
  const bool built_in = strncmp(written->name, "my-", 3) == 0;
  ifit_own_law *law = built_in ? NULL : own_law_of(written);
  ifit_options *options =
      options_with(law, format("model %s; mass %g; threads 1; uncertainty none; %s; %s",
                               written->name + (built_in ? 3 : 0), mass, data->settings, limits));
  const double *const columns[] = {data->columns[0], data->columns[1], data->columns[2],
                                   data->columns[3]};
  size_t count = 0;
  while (count < IFIT_COUNT(columns) && data->headers[count])
    count++;
  ifit_error error;
  ifit_study *study = ifit_study_new();
  assert_true(ifit_study_add_columns(study, "simulated", count, data->headers, columns, data->rows,
                                     NULL, &error));
  ifit_result *result = ifit_fit(study, options, &error);
  require(result, "%s: %s", written->name, error.message);
  ifit_study_free(study);
  ifit_options_free(options);
  ifit_own_law_free(law);
  return result;
}

static double value_in(const ifit_result *result, const char *name) {
  ifit_fitted fitted;
  require(ifit_result_parameter(result, name, &fitted), "there is no parameter %s", name);
  return fitted.value;
}

typedef struct {
  void (*simulate)(const truth *t, table *data);
} kind;

static void every_law_comes_back(void **state) {
  static table data;
  for (const truth *t = truths; t < truths + IFIT_COUNT(truths); t++) {
    const ifit_law_definition *written = &written_laws[t->law];
    ((const kind *)*state)->simulate(t, &data);
    ifit_result *result = fit(t, &data, "");
    for (size_t i = 0; i < written->parameter_count; i++) {
      const double found = value_in(result, written->parameters[i].name);
      require(fabs(found / t->q[i] - 1) < 3e-3, "%s: %s is %g, not %g", written->name,
              written->parameters[i].name, found, t->q[i]);
    }
    ifit_result_free(result);
  }
}

/* Each limit excludes the truth, so the fit must end on it. */
static void limits_hold_in_both_forms(void **state) {
  (void)state;
  const struct {
    int truth;
    const char *limits, *name;
    double value;
  } cases[] = {
      {0, "bound c=8:; start k=5kN/m", "c", 8},
      {1, "fix sigma_b=0.2; start c=1e4", "sigma_b", 0.2},
      {2, "fix p=1.5; bound c=:20 N s/m^1.5", "c", 20},
      {3, "fix c=40; bound p=1:2; start T_b=5ms", "c", 40},
      {4, "bound x_yield=3mm:1; start Y_b=1", "x_yield", 0.003},
      {4, "bound x_yield=:1mm", "x_yield", 0.001},
      {4, "bound Y_b=6:9; start x_yield=1mm", "Y_b", 6},
      {5, "bound e=0.05:0.7", "e", 0.7},
  };
  static table data;
  for (size_t i = 0; i < IFIT_COUNT(cases); i++) {
    impacts(&truths[cases[i].truth], &data);
    ifit_result *result = fit(&truths[cases[i].truth], &data, cases[i].limits);
    assert_relative(value_in(result, cases[i].name), cases[i].value, 1e-9);
    ifit_result_free(result);
  }
}

#define KIND(simulate)                                                                             \
  {                                                                                                \
#simulate, every_law_comes_back, .initial_state = &(kind) {                                    \
      simulate                                                                                     \
    }                                                                                              \
  }

int main(void) {
  const struct CMUnitTest tests[] = {
      KIND(impacts),
      KIND(loop),
      KIND(pulse),
      KIND(cycle),
      KIND(track),
      KIND(bounce_times),
      cmocka_unit_test(limits_hold_in_both_forms),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
