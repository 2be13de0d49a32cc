#include "report/fit/energy.h"

#include "report/typeset.h"
#include "result/energy_budget.h"

#include <math.h>

static const char *const part_names[] = {[IFIT_TO_HYSTERESIS] = "hysteresis",
                                         [IFIT_TO_VISCOSITY] = "viscous damping",
                                         [IFIT_LEFT_IN_SPRING] = "left in the spring",
                                         [IFIT_TO_ROLLING] = "rolling friction"};

/* Rounds the running sum and not the part, so that the rounded parts add up to the rounded sum. */
static double rounded_part(double before, double part, double step) {
  return fabs(round((before + part) / step) - round(before / step)) * step;
}

/* Every row has the unit and the decimals that give the energy brought four digits. `before` is the
 * sum of the rows above. */
static void add_row(const ifit_report_writer *w, const char *name, double before, double energy,
                    double brought) {
  const char *prefix = NULL;
  const int power = ifit_choose_prefix(brought, "J", &prefix);
  const double multiple = pow(1000, power), percent = brought / 100;
  const double decimals = fmin(9, fmax(0, 3 - floor(log10(brought / multiple))));
  const char *sign = energy < 0 ? IFIT_MINUS : "";
  ifit_page_cell(w->page, "%s", name);
  ifit_page_cell(w->page, "%s%.*f %sJ%s", sign, (int)decimals,
                 rounded_part(before / multiple, energy / multiple, pow(10, -decimals)),
                 prefix ? prefix : ifit_phrase(w->arena, "× 1e%d ", 3 * power),
                 w->fit->per_kilogram ? "/kg" : "");
  ifit_page_cell(w->page, "%s%.2f%%", sign, rounded_part(before / percent, energy / percent, 0.01));
}

static void add_table(const ifit_report_writer *w, const ifit_energy_budget *budget) {
  static const char *const headings[] = {"Part", "Energy", "Share"};
  const double brought = budget->energy.brought;
  ifit_text_add(ifit_page_markup(w->page), "<div class=\"summed\">");
  ifit_page_table(w->page, headings, IFIT_COUNT(headings), "lr");
  double sum = 0;
  for (int part = 0; part < IFIT_ENERGY_PARTS; part++) {
    if (part != IFIT_TO_ROLLING || budget->energy.rolling > 0)
      add_row(w, part_names[part], sum, budget->part[part], brought);
    sum += budget->part[part];
  }
  if (budget->pushed != 0)
    add_row(w, "less the work of the pressing force", sum, -budget->pushed, brought);
  add_row(w, "loss of kinetic energy", 0, budget->lost, brought);
  ifit_text_add(ifit_page_markup(w->page), "</div>\n");
}

static void add_loop(const ifit_report_writer *w, const ifit_energy_budget *budget) {
  const ifit_energy *e = &budget->energy;
  const size_t last = e->during - 1, after = e->count - last;
  const bool hysteretic = budget->part[IFIT_TO_HYSTERESIS] != 0;
  const bool viscous = budget->part[IFIT_TO_VISCOSITY] != 0;
  const bool left = budget->part[IFIT_LEFT_IN_SPRING] != 0;
  /* Beside a dashpot, the spring is stretched by the whole compression. */
  const bool parallel = w->law->driver == IFIT_X;
  const double *zeros = IFIT_NEW(w->arena, double, e->count);
  const ifit_series series[] = {
      {IFIT_BAND, part_names[IFIT_TO_HYSTERESIS], 1, .count = hysteretic ? e->count : 0,
       .x = e->stretch, .low = zeros, .high = e->spring_force, .strong = true},
      {IFIT_BAND, part_names[IFIT_TO_VISCOSITY], 2, .count = viscous && parallel ? e->during : 0,
       .x = e->compression, .low = e->spring_force, .high = e->force, .strong = true},
      {IFIT_BAND, part_names[IFIT_LEFT_IN_SPRING], 3, .count = left ? after : 0,
       .x = e->stretch + last, .low = zeros, .high = e->spring_force + last, .strong = true},
      {IFIT_LINE, "contact force", IFIT_INK, .count = e->during, .x = e->compression, .y = e->force,
       .arrows = true},
      {IFIT_LINE, "spring alone", IFIT_GREY, .count = viscous ? e->count : 0, .x = e->stretch,
       .y = e->spring_force, .thin = true}};
  const char *caption =
      ifit_phrase(w->arena, "The impact at %s. Areas are energies.%s",
                  ifit_amount(w, budget->impact.speed, 4, "m/s"),
                  viscous && !parallel ? " The spring is drawn against its own part of the "
                                         "compression; the rest of the loop's area is viscous."
                                       : "");
  const bool relative = budget->impact.scale_free;
  ifit_page_figure(w->page, &(ifit_figure){ifit_figure_name(w, "energy loop"), caption,
                                           .x = {relative ? "compression / largest" : "compression",
                                                 relative ? "" : "m", .with_zero = true},
                                           .y = {{relative ? "force / peak" : "force",
                                                  relative ? "" : "N", .with_zero = true}},
                                           .series = series, .count = IFIT_COUNT(series),
                                           .most_points = 400});
}

/* The parts are bands stacked on one another, under a line for the whole loss. */
static void add_shares(const ifit_report_writer *w, const ifit_energy_shares *shares) {
  enum { PARTS = IFIT_ENERGY_PARTS };
  double edges[PARTS + 1][IFIT_BUDGET_SPEEDS] = {{0}};
  ifit_series series[PARTS + 1] = {[PARTS] = {IFIT_LINE, "loss of kinetic energy",
                                              .count = shares->count, .x = shares->speed,
                                              .y = shares->lost}};
  for (int part = 0; part < PARTS; part++) {
    for (size_t i = 0; i < shares->count; i++)
      edges[part + 1][i] = edges[part][i] + shares->part[part][i];
    series[part] = (ifit_series){IFIT_BAND,
                                 part_names[part],
                                 part + 1,
                                 .count = shares->shows[part] ? shares->count : 0,
                                 .x = shares->speed,
                                 .low = edges[part],
                                 .high = edges[part + 1],
                                 .strong = true};
    series[PARTS].details[part] =
        (ifit_detail){part_names[part], "%", shares->shows[part] ? shares->part[part] : NULL};
  }
  const char *caption = ifit_phrase(
      w->arena, "The parts %s.%s",
      shares->extrapolated ? "against speed, as the law predicts them beyond what was measured"
                           : "across the measured speeds",
      shares->pushed ? " They differ from the loss by the work of the pressing force." : "");
  ifit_page_figure(w->page,
                   &(ifit_figure){ifit_figure_name(w, "energy shares"), caption,
                                  .x = {"speed", "m/s", IFIT_LOG_IF_WIDE},
                                  .y = {{"share of kinetic energy", "%", .with_zero = true}},
                                  .series = series, .count = IFIT_COUNT(series)});
}

static void add_introduction(const ifit_report_writer *w, const ifit_energy_budget *budget) {
  const char *predicted = "No impact was measured, so this one is a prediction, with about the "
                          "work that the machine did. ";
  const char *ambiguous = " Some parameters are undetermined, so other values that fit as well may "
                          "share out the loss differently.";
  ifit_page_paragraph(
      w->page,
      "%sAn impact at %s brings %s of kinetic energy, and under the fitted law has "
      "a restitution of %.3f.%s",
      budget->impact.predicted ? predicted : "", ifit_amount(w, budget->impact.speed, 4, "m/s"),
      ifit_amount(w, budget->energy.brought, 4, w->fit->per_kilogram ? "J/kg" : "J"), budget->cor,
      budget->ambiguous ? ambiguous : "");
}

void ifit_add_energy(const ifit_report_writer *w) {
  const ifit_energy_budget budget = ifit_energy_budget_of(w->fit, w->arena);
  ifit_heading(w, 0, "Where the energy goes");
  if (budget.status == IFIT_BUDGET_NO_IMPACT) {
    ifit_page_paragraph(w->page, "This needs a built-in law and a speed, so it is not shown.");
    return;
  }
  if (budget.status == IFIT_BUDGET_NO_REBOUND) {
    ifit_page_paragraph(w->page,
                        "Even at %s, the fitted law does not let the bodies part or cannot be "
                        "integrated, so there is no rebound to account for.",
                        ifit_amount(w, budget.impact.speed, 3, "m/s"));
    return;
  }
  add_introduction(w, &budget);
  add_table(w, &budget);
  add_loop(w, &budget);
  if (budget.shares.count > 0)
    add_shares(w, &budget.shares);
}
