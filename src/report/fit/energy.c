/* Where the energy goes in one impact of the fitted law. */
#include "sim/energy.h"
#include "io/json.h"
#include "report/fit/typical.h"

#include <math.h>
#include <string.h>

enum { HYSTERESIS, VISCOUS, LEFT, ROLLING, PARTS, SPEEDS = 17 };

static const char *const part_names[] = {"hysteresis", "viscous damping", "left in the spring",
                                         "rolling friction"};

/* As a share of the kinetic energy. */
static const double negligible = 5e-5;

/* A trace that would not show is taken for none. */
static double part_of(const ifit_energy *e, int part) {
  const double parts[] = {e->hysteresis, e->viscous, e->left, e->rolling};
  return fabs(parts[part]) < negligible * e->brought ? 0 : parts[part];
}

/* Rounds the running sum and not the part, so that the rounded parts add up to the rounded sum. */
static double rounded_part(double before, double part, double step) {
  return fabs(round((before + part) / step) - round(before / step)) * step;
}

/* Every row has the unit and the decimals that suit the energy brought. `before` is the sum of the
 * rows above. */
static void add_row(ifit_chapter *c, const char *name, double before, double energy,
                    const ifit_energy *e) {
  const char *prefix = NULL;
  const int power = ifit_choose_prefix(e->brought, "J", &prefix);
  const double multiple = pow(1000, power),
               decimals = fmin(9, fmax(0, 3 - floor(log10(e->brought / multiple))));
  const double percent = e->brought / 100;
  const char *sign = energy < 0 ? IFIT_MINUS : "";
  ifit_page_cell(c->page, "%s", name);
  ifit_page_cell(c->page, "%s%.*f %sJ%s", sign, (int)decimals,
                 rounded_part(before / multiple, energy / multiple, pow(10, -decimals)),
                 prefix ? prefix : ifit_phrase(c, "× 1e%d ", 3 * power),
                 json_is_true(json_object_get(c->fit, "per_kilogram")) ? "/kg" : "");
  ifit_page_cell(c->page, "%s%.2f%%", sign, rounded_part(before / percent, energy / percent, 0.01));
}

static void add_table(ifit_chapter *c, const ifit_energy *e) {
  static const char *const headings[] = {"Part", "Energy", "Share"};
  ifit_text_add(ifit_page_markup(c->page), "<div class=\"summed\">");
  ifit_page_table(c->page, headings, IFIT_COUNT(headings), "lr");
  double sum = 0;
  for (int part = 0; part < PARTS; part++) {
    if (part != ROLLING || e->rolling > 0)
      add_row(c, part_names[part], sum, part_of(e, part), e);
    sum += part_of(e, part);
  }
  if (fabs(e->pushed) > negligible * e->brought)
    add_row(c, "less the work of the pressing force", sum, -e->pushed, e);
  add_row(c, "loss of kinetic energy", 0, fabs(e->lost) < negligible * e->brought ? 0 : e->lost, e);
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

static void add_loop(ifit_chapter *c, const ifit_typical *s, ifit_energy *e) {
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

static void add_shares(ifit_chapter *c, const ifit_typical *s) {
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
  ifit_typical s;
  ifit_energy e;
  ifit_heading(c, 0, "Where the energy goes");
  if (!ifit_choose_typical(c, &s)) {
    ifit_page_paragraph(c->page, "This needs a built-in law and a speed, so it is not shown.");
    return;
  }
  if (!ifit_account_energy(&s.contact, &s.loading, s.speed, &e, &c->arena)) {
    s.speed = s.fastest;
    if (!ifit_account_energy(&s.contact, &s.loading, s.speed, &e, &c->arena)) {
      ifit_page_paragraph(c->page,
                          "Even at %s, the fitted law does not let the bodies part or cannot be "
                          "integrated, so there is no rebound to account for.",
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
