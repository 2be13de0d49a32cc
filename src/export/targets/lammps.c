/* LAMMPS's `granular` styles. Its Hertz spring is kn sqrt(R) x^1.5, and its viscoelastic damper
 * eta m sqrt(R x) v, for the effective radius and mass. `damping tsuji` is left out, because it
 * changed by a factor of sqrt(2) between versions. */
#include "export/one_impact.h"

#include <math.h>

static const ifit_native natives[] = {
    {"hooke, damping velocity, limit_damping", {1, 0}},
    {"hooke, damping velocity", {1, 0, .pulls = true}},
    {"hertz, damping viscoelastic, limit_damping", {1.5, 0.5}, .needs_radius = true},
    {"hooke, damping viscoelastic, limit_damping", {1, 0.5}, .needs_radius = true},
    {"hertz, damping velocity, limit_damping", {1.5, 0}, .needs_radius = true},
    {"hertz, damping velocity", {1.5, 0, .pulls = true}, .needs_radius = true},
    {NULL},
};

/* The run goes on for a little after the contact, so that the bodies have parted. */
static const double run_over_duration = 1.25;

static const char coefficients[] =
    "@normal@ @kn@ @eta_n0@ tangential linear_nohistory 0 0 damping @damping@@limit@";

static const char pair[] = "pair_style granular\npair_coeff * * @law@\n";
static const char wall[] = "fix wall all wall/gran granular @law@ zplane 0 NULL\n";

static const char advice[] = "# For `units si` and `atom_style sphere`. The contact has no "
                             "friction. Other masses and radii,\n"
                             "# such as those of two particles where the law is of one on a wall, "
                             "will bounce differently.\n";

static const char box[] = "units si\n"
                          "atom_style sphere\n"
                          "atom_modify map array\n"
                          "boundary f f f\n"
                          "newton off\n"
                          "comm_modify vel yes\n"
                          "region box block -@reach@ @reach@ -@reach@ @reach@ -@reach@ @reach@\n"
                          "create_box 1 box\n"
                          "neighbor @radius1@ nsq\n"
                          "\n"
                          "create_atoms 1 single 0 0 @radius1@\n"
                          "set atom 1 diameter @diameter1@\n"
                          "set atom 1 mass @mass1@ vz -@speed@\n";

static const char second_body[] = "create_atoms 1 single 0 0 -@radius2@\n"
                                  "set atom 2 diameter @diameter2@\n"
                                  "set atom 2 mass @mass2@\n";

static const char run[] = "\n"
                          "variable force equal fz[1]\n"
                          "variable touching equal fz[1]!=0\n"
                          "fix forces all vector 1 v_force\n"
                          "fix touches all vector 1 v_touching\n"
                          "fix motion all nve/sphere\n"
                          "timestep @timestep@\n"
                          "run @steps@ post no\n"
                          "\n"
                          "print \"cor = $(@parting@/@speed@:%.6f)\"\n"
                          "print \"duration = $(sum(f_touches)*dt:%.6g)\"\n"
                          "print \"peak_force = $(max(f_forces):%.6g)\"\n";

static void put_coefficients(const ifit_writing *writing) {
  const ifit_power_law *law = &writing->mapping->law;
  const double root = sqrt(ifit_effective_radius(writing->subject));
  const double mass = writing->subject->contact.mass;
  const bool is_hertz = law->shape.p > 1, is_viscoelastic = law->shape.q > 0;
  ifit_put_text(writing->settings, "normal", is_hertz ? "hertz" : "hooke");
  ifit_put_number(writing->settings, "kn", is_hertz ? law->k / root : law->k);
  ifit_put_text(writing->settings, "damping", is_viscoelastic ? "viscoelastic" : "velocity");
  ifit_put_number(writing->settings, "eta_n0", is_viscoelastic ? law->c / (mass * root) : law->c);
  ifit_put_flag(writing->settings, "limit_damping", !law->shape.pulls);
}

static void put_impact(const ifit_writing *writing, ifit_template_values *values) {
  const ifit_subject *subject = writing->subject;
  const double time = run_over_duration * writing->mapping->theirs.duration;
  ifit_put_number(values, "reach",
                  4 * (subject->radius1 + subject->radius2) + 2 * subject->speed * time);
  ifit_put_bodies(writing, values);
  ifit_put_number(values, "diameter1", 2 * subject->radius1);
  ifit_put_number(values, "diameter2", 2 * subject->radius2);
  ifit_put_number(values, "steps", ceil(time / writing->mapping->time_step));
  ifit_put_text(values, "parting", subject->mass2 > 0 ? "(vz[1]-vz[2])" : "vz[1]");
}

static bool write_lammps(const ifit_writing *writing, ifit_error *error) {
  const ifit_subject *subject = writing->subject;
  const bool whole = subject->speed > 0, two_bodies = subject->mass2 > 0;
  /* A particle whose centre passes the wall is pushed out on the far side. */
  if (whole && !ifit_check_depth(writing, error))
    return false;
  put_coefficients(writing);
  ifit_template_values values = *writing->settings;
  ifit_text law = {0};
  ifit_put_text(&values, "limit", writing->mapping->law.shape.pulls ? "" : " limit_damping");
  ifit_fill(&law, coefficients, &values);
  ifit_put_piece(&values, "law", &law);
  if (whole) {
    put_impact(writing, &values);
    ifit_fill(writing->text, box, &values);
    ifit_fill(writing->text, two_bodies ? second_body : "", &values);
  }
  ifit_text_add(writing->text, whole ? "\n" : advice);
  ifit_fill(writing->text, pair, &values);
  ifit_fill(writing->text, two_bodies ? "" : wall, &values);
  ifit_fill(writing->text, whole ? run : "", &values);
  return true;
}

const ifit_target ifit_target_lammps = {
    .name = "lammps",
    .title = "LAMMPS",
    .natives = natives,
    .has_fixed_step = true,
    .comment = {"", "#", ""},
    .write = write_lammps,
};
