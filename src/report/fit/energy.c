/* Where the energy goes in one impact of the fitted law. */
#include "sim/energy.h"
#include "report/fit/chapter.h"
#include "study/model.h"

#include <math.h>
#include <string.h>

enum { HYSTERESIS, VISCOUS, LEFT, ROLLING, PARTS, SPEEDS = 17 };

static const char *const part_names[] = {"hysteresis", "viscous damping", "left in the spring",
                                         "rolling friction"};

/* As a share of the kinetic energy. */
static const double negligible = 5e-5;

/* An impact like those of the first fitted experiment. */
typedef struct {
  ifit_contact contact;
  ifit_loading loading;
  ifit_push_table table;
  double slowest, fastest, speed;
  bool imposed; /* nothing fitted had a speed, so this one goes about as deep as the machine did */
  bool scaled;  /* the stiffness is not known, so forces and lengths are only relative */
} setting;

static void include_speed(setting *s, double speed) {
  s->slowest = speed > 0 ? fmin(s->slowest, speed) : s->slowest;
  s->fastest = fmax(s->fastest, speed);
}

static void include_speeds(setting *s, const json_t *experiment) {
  const json_t *impacts = json_object_get(experiment, "impacts");
  const json_t *quantities = json_object_get(experiment, "quantities");
  include_speed(s, ifit_number_at(experiment, "speed"));
  for (size_t i = 0; i < json_array_size(impacts); i++)
    include_speed(s, ifit_number_at(json_array_get(impacts, i), "speed"));
  for (size_t q = 0; q < json_array_size(quantities); q++) {
    const json_t *quantity = json_array_get(quantities, q), *at = json_object_get(quantity, "at");
    const size_t count =
        strcmp(ifit_json_text(quantity, "axis"), "speed") == 0 ? json_array_size(at) : 0;
    for (size_t i = 0; i < count; i++)
      include_speed(s, ifit_json_value(json_array_get(at, i)));
  }
}

static double speed_for_cycle(const json_t *experiment, double mass) {
  const json_t *at =
      json_object_get(json_array_get(json_object_get(experiment, "quantities"), 0), "at");
  const double sign = ifit_number_at(json_object_get(experiment, "signs"), "displacement");
  double deepest = -INFINITY;
  for (size_t i = 0; i < json_array_size(at); i++)
    deepest = fmax(deepest, ifit_json_value(json_array_get(at, i)));
  const double depth = deepest - sign * ifit_number_at(experiment, "contact_point");
  /* As for Hertz's law, whose work is 0.4 of the force times the depth. */
  return sqrt(0.8 * ifit_number_at(experiment, "peak_force") * depth / mass);
}

static void take_loading(ifit_chapter *c, setting *s, const json_t *experiment) {
  const json_t *table = json_object_get(experiment, "push_table");
  s->table = (ifit_push_table){json_array_size(json_object_get(table, "time")),
                               ifit_numbers_at(table, "time", 1, &c->arena),
                               ifit_numbers_at(table, "u", 1, &c->arena)};
  s->loading = (ifit_loading){json_number_value(json_object_get(experiment, "gravity")),
                              json_number_value(json_object_get(experiment, "push")),
                              s->table.count > 0 && !c->arena.failed ? &s->table : NULL,
                              json_number_value(json_object_get(experiment, "friction"))};
  if (ifit_number_at(experiment, "mass") > 0)
    s->contact = ifit_contact_with_mass(&s->contact, ifit_number_at(experiment, "mass"));
}

static bool choose_setting(ifit_chapter *c, setting *s) {
  ifit_model *model = c->law ? ifit_model_build(c->fit, "the result", NULL, NULL) : NULL;
  if (!model)
    return false;
  *s = (setting){model->contact, .slowest = INFINITY};
  ifit_model_free(model);
  const json_t *experiments = json_object_get(c->fit, "experiments");
  double cycle_speed = NAN;
  for (size_t i = 0; i < json_array_size(experiments); i++) {
    const json_t *experiment = json_array_get(experiments, i);
    const bool first = s->fastest == 0;
    if (ifit_is_validation(experiment))
      continue;
    include_speeds(s, experiment);
    if (first && s->fastest > 0)
      take_loading(c, s, experiment);
    else if (s->fastest == 0)
      cycle_speed = fmax(cycle_speed, speed_for_cycle(experiment, s->contact.mass));
  }
  s->imposed = s->fastest == 0;
  include_speed(s, s->imposed ? cycle_speed : NAN);
  const double middle = sqrt(s->slowest * s->fastest), digit = pow(10, floor(log10(middle)) - 1);
  s->speed = s->fastest > 1.2 * s->slowest || s->imposed ? round(middle / digit) * digit : middle;
  const char *time_scale = c->law->parameters[ifit_stiffness_slot(c->law)].base;
  bool timed = s->imposed;
  for (size_t i = 0; i < json_array_size(experiments); i++) {
    const json_t *rmse = json_object_get(json_array_get(experiments, i), "rmse");
    timed |= json_object_size(rmse) > (json_object_get(rmse, "cor") ? 1U : 0U);
  }
  s->scaled =
      !timed &&
      strcmp(ifit_json_text(json_object_get(json_object_get(c->fit, "base"), time_scale), "status"),
             "undetermined") == 0;
  return s->speed > 0 && isfinite(s->speed);
}

/* A trace that would not show is taken for none. */
static double part_of(const ifit_energy *e, int part) {
  const double parts[] = {e->hysteresis, e->viscous, e->left, e->rolling};
  return fabs(parts[part]) < negligible * e->brought ? 0 : parts[part];
}

/* Every row has the unit and the decimals that suit the energy brought, so the column adds up. */
static void add_row(ifit_chapter *c, const char *name, double energy, const ifit_energy *e) {
  const char *prefix = NULL;
  const int power = ifit_choose_prefix(e->brought, "J", &prefix);
  const double multiple = pow(1000, power),
               decimals = fmax(0, 3 - floor(log10(e->brought / multiple)));
  const char *sign = energy < 0 ? IFIT_MINUS : "";
  ifit_page_cell(c->page, "%s", name);
  ifit_page_cell(c->page, "%s%.*f %sJ%s", sign, (int)fmin(9, decimals), fabs(energy) / multiple,
                 prefix ? prefix : ifit_phrase(c, "× 1e%d ", 3 * power),
                 json_is_true(json_object_get(c->fit, "per_kilogram")) ? "/kg" : "");
  ifit_page_cell(c->page, "%s%.2f%%", sign, 100 * fabs(energy) / e->brought);
}

static void add_table(ifit_chapter *c, const ifit_energy *e) {
  static const char *const headings[] = {"Part", "Energy", "Share"};
  ifit_text_add(ifit_page_markup(c->page), "<div class=\"summed\">");
  ifit_page_table(c->page, headings, IFIT_COUNT(headings), "lr");
  for (int part = 0; part < PARTS; part++)
    if (part != ROLLING || e->rolling > 0)
      add_row(c, part_names[part], part_of(e, part), e);
  if (fabs(e->pushed) > negligible * e->brought)
    add_row(c, "less the work of the pressing force", -e->pushed, e);
  add_row(c, "loss of kinetic energy", fabs(e->lost) < negligible * e->brought ? 0 : e->lost, e);
  ifit_text_add(ifit_page_markup(c->page), "</div>\n");
}

static void make_relative(ifit_energy *e) {
  double depth = 0, peak = 0;
  for (size_t i = 0; i < e->during; i++) {
    depth = fmax(depth, e->compression[i]);
    peak = fmax(peak, e->force[i]);
  }
  for (size_t i = 0; i < e->count; i++) {
    e->stretch[i] /= depth;
    e->spring_force[i] /= peak;
  }
  for (size_t i = 0; i < e->during; i++) {
    e->compression[i] /= depth;
    e->force[i] /= peak;
  }
}

static void add_loop(ifit_chapter *c, const setting *s, ifit_energy *e) {
  if (s->scaled)
    make_relative(e);
  const size_t last = e->during - 1, after = e->count - last;
  const bool viscous = part_of(e, VISCOUS) != 0, left = part_of(e, LEFT) != 0;
  const double *zeros = IFIT_NEW(&c->arena, double, e->count);
  const bool beside = c->law->driver == IFIT_X;
  const ifit_series series[] = {
      {IFIT_BAND, part_names[HYSTERESIS], 1, .count = part_of(e, HYSTERESIS) != 0 ? e->count : 0,
       .x = e->stretch, .low = zeros, .high = e->spring_force, .strong = true},
      {IFIT_BAND, part_names[VISCOUS], 2, .count = viscous && beside ? e->during : 0,
       .x = e->compression, .low = e->spring_force, .high = e->force, .strong = true},
      {IFIT_BAND, part_names[LEFT], 3, .count = left ? after : 0, .x = e->stretch + last,
       .low = zeros, .high = e->spring_force + last, .strong = true},
      {IFIT_LINE, "contact force", IFIT_INK, .count = e->during, .x = e->compression, .y = e->force,
       .arrows = true},
      {IFIT_LINE, "spring alone", IFIT_GREY, .count = viscous ? e->count : 0, .x = e->stretch,
       .y = e->spring_force, .thin = true}};
  const char *caption =
      ifit_phrase(c, "The impact at %s. Areas are energies.%s", ifit_amount(c, s->speed, 4, "m/s"),
                  viscous && !beside ? " The spring is drawn against its own part of the "
                                       "compression; the rest of the loop's area is viscous."
                                     : "");
  ifit_page_figure(
      c->page, &(ifit_figure){ifit_figure_name(c, "energy loop"), caption,
                              .x = {s->scaled ? "compression / largest" : "compression",
                                    s->scaled ? "" : "m", .with_zero = true},
                              .y = {{s->scaled ? "force / peak" : "force", s->scaled ? "" : "N",
                                     .with_zero = true}},
                              .series = series, .count = IFIT_COUNT(series), .most_points = 400});
}

static void add_shares(ifit_chapter *c, const setting *s) {
  const bool narrow = s->fastest < 1.5 * s->slowest;
  const double from = narrow ? s->speed / 2 : s->slowest, to = narrow ? 1.5 * s->speed : s->fastest;
  double speeds[SPEEDS], edges[PARTS + 1][SPEEDS], shares[PARTS][SPEEDS], lost[SPEEDS];
  bool present[PARTS] = {false}, pushed = false;
  for (int i = 0; i < SPEEDS; i++) {
    ifit_arena arena = {0};
    ifit_energy e;
    speeds[i] = from * pow(to / from, i / (SPEEDS - 1.0));
    const bool apart = ifit_account_energy(&s->contact, &s->loading, speeds[i], &e, &arena);
    lost[i] = apart ? 100 * e.lost / e.brought : NAN;
    pushed |= apart && fabs(e.pushed) > 2e-3 * e.brought;
    edges[0][i] = 0;
    for (int part = 0; part < PARTS; part++) {
      shares[part][i] = apart ? 100 * part_of(&e, part) / e.brought : NAN;
      edges[part + 1][i] = edges[part][i] + shares[part][i];
      present[part] |= shares[part][i] > 0.05;
    }
    c->arena.failed |= arena.failed;
    ifit_arena_free(&arena);
  }
  const char *caption =
      ifit_phrase(c, "The parts %s.%s",
                  narrow ? "against speed, as the law predicts them beyond what was measured"
                         : "across the measured speeds",
                  pushed ? " They differ from the loss by the work of the pressing force." : "");
  ifit_series series[PARTS + 1] = {
      [PARTS] = {IFIT_LINE, "loss of kinetic energy", .count = SPEEDS, .x = speeds, .y = lost}};
  for (int part = 0; part < PARTS; part++) {
    series[part] = (ifit_series){IFIT_BAND,
                                 part_names[part],
                                 part + 1,
                                 .count = present[part] ? SPEEDS : 0,
                                 .x = speeds,
                                 .low = edges[part],
                                 .high = edges[part + 1],
                                 .strong = true};
    series[PARTS].details[part] =
        (ifit_detail){part_names[part], "%", present[part] ? shares[part] : NULL};
  }
  ifit_page_figure(c->page,
                   &(ifit_figure){ifit_figure_name(c, "energy shares"), caption,
                                  .x = {"speed", "m/s", IFIT_LOG_IF_WIDE},
                                  .y = {{"share of kinetic energy", "%", .with_zero = true}},
                                  .series = series, .count = IFIT_COUNT(series)});
}

static bool has_undetermined(const ifit_chapter *c) {
  const char *time_scale = c->law->parameters[ifit_stiffness_slot(c->law)].base, *name = NULL;
  json_t *parameter = NULL;
  json_object_foreach(json_object_get(c->fit, "base"), name,
                      parameter) if (strcmp(name, time_scale) != 0 &&
                                     strcmp(ifit_json_text(parameter, "status"), "undetermined") ==
                                         0) return true;
  return false;
}

void ifit_add_energy(ifit_chapter *c) {
  enum { COSTLY = 10000 };
  setting s;
  ifit_energy e;
  ifit_heading(c, 0, "Where the energy goes");
  if (!choose_setting(c, &s)) {
    ifit_page_paragraph(c->page, "This needs a built-in law and a speed, so it is not shown.");
    return;
  }
  if (!ifit_account_energy(&s.contact, &s.loading, s.speed, &e, &c->arena)) {
    s.speed = s.fastest;
    if (!ifit_account_energy(&s.contact, &s.loading, s.speed, &e, &c->arena)) {
      ifit_page_paragraph(c->page,
                          "Even at %s the fitted law does not let the bodies part, so all their "
                          "kinetic energy is lost.",
                          ifit_amount(c, s.speed, 3, "m/s"));
      return;
    }
  }
  const bool per_kilogram = json_is_true(json_object_get(c->fit, "per_kilogram"));
  ifit_page_paragraph(c->page,
                      "%sAn impact at %s brings %s of kinetic energy, and under the fitted law has "
                      "a restitution of %.3f.%s",
                      s.imposed ? "No impact was measured, so this one is a prediction, with about "
                                  "the work that the machine did. "
                                : "",
                      ifit_amount(c, s.speed, 4, "m/s"),

                      ifit_amount(c, e.brought, 4, per_kilogram ? "J/kg" : "J"),
                      sqrt(fmax(0, 1 - e.lost / e.brought)),
                      has_undetermined(c) ? " Some parameters are undetermined, so other values "
                                            "that fit as well may share out the loss differently."
                                          : "");
  add_table(c, &e);
  add_loop(c, &s, &e);
  if (e.during < COSTLY)
    add_shares(c, &s);
}
