/* LAMMPS's `granular` styles. For the effective radius R and mass m, its Hertz spring is
 * kn sqrt(R) x^1.5, its viscoelastic damper eta m sqrt(R x) v, and its two dampers that are set by
 * a restitution a sqrt(m k) x^0.25 v. Those two differ in how `a` follows from it. */
#include "export/one_impact.h"

#include <math.h>

enum { NEWER_TSUJI = 6, OLDER_TSUJI };

/* coeff_restitution reaches a = sqrt(5) only at a restitution of 0. */
static const ifit_native natives[] = {
    {"hooke, damping velocity, limit_damping", {1, 0}},
    {"hooke, damping velocity", {1, 0, .pulls = true}},
    {"hertz, damping viscoelastic, limit_damping", {1.5, 0.5}, .needs_radius = true},
    {"hooke, damping viscoelastic, limit_damping", {1, 0.5}, .needs_radius = true},
    {"hertz, damping velocity, limit_damping", {1.5, 0}, .needs_radius = true},
    {"hertz, damping velocity", {1.5, 0, .pulls = true}, .needs_radius = true},
    [NEWER_TSUJI] = {"hertz, damping coeff_restitution, limit_damping",
                     {1.5, 0.25},
                     .needs_radius = true,
                     .offer = IFIT_IF_EXACT,
                     .most_damping = 2.23},
    [OLDER_TSUJI] = {"hertz, damping tsuji, limit_damping",
                     {1.5, 0.25},
                     .needs_radius = true,
                     .offer = IFIT_ON_REQUEST},
    {"jkr, damping viscoelastic", {1.5, 0.5, .pulls = true}, .needs_radius = true, .adheres = true},
    {NULL},
};

/* The run goes on for a little after the contact, so that the bodies have parted. */
static const double run_over_duration = 1.25;

static const char advice[] = "# For `units si` and `atom_style sphere`. The contact has no "
                             "friction. Other masses and radii\n"
                             "# will bounce differently.\n";

static const char modulus_note[] =
    "# A collision shows only the effective modulus, E / (2 (1 - nu^2)), so nu is given as 0.\n";

static const char wall_note[] =
    "# The wall's E is twice the effective modulus, with nu = 0, where all versions agree.\n";

static const char *const likenesses[] = {[IFIT_SAME_MATERIALS] = "be of the same materials",
                                         [IFIT_OWN_MODULUS] =
                                             "be between two bodies of the particle's own E and nu",
                                         [IFIT_SAME_MOTION] = "move in the same way"};

/* The later versions have coeff_restitution, and include all where `damping tsuji` has changed. */
static const char older_guard[] =
    "if \"$(version) > 20240417\" then &\n"
    "  \"print 'damping tsuji has changed since: export this law without --form'\" \"quit 1\"\n";

/* There a wall's distance of release lacks a factor of the radius, and the force becomes NaN. */
static const char jkr_wall_guard[] =
    "if \"$(version) < 20230000\" then &\n"
    "  \"print 'WARNING: a JKR wall fails in this version: export this law with --form hertz'\"\n";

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
                          "create_atoms 1 single 0 0 @height@\n"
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

/* The restitution for which `damping tsuji` has this `a`, by bisection on LAMMPS's polynomial. That
 * falls from 1.2728 to 0 just past a restitution of 1, and then rises without limit. */
static double tsuji_restitution(double a) {
  enum { HALVINGS = 60 };
  static const double terms[] = {4.8218, -18.022, 27.467, -22.348, 11.087, -4.2783, 1.2728};
  double below = 1.05, above = a < terms[IFIT_COUNT(terms) - 1] ? 0 : 2 + a;
  for (int i = 0; i < HALVINGS; i++) {
    const double e = (below + above) / 2;
    double sum = 0;
    for (size_t j = 0; j < IFIT_COUNT(terms); j++)
      sum = sum * e + terms[j];
    *(sum < a ? &below : &above) = e;
  }
  return above;
}

/* One contact, with the simulator's law that it is written as. */
typedef struct {
  const ifit_subject *subject;
  const ifit_mapping *mapping;
  const ifit_native *native;
} contact;

/* The modulus of a law that was refitted or softened is no material's. */
static bool is_material(const contact *of) {
  return of->native->adheres ||
         (of->native->shape.p > 1 && !of->mapping->refitted && of->mapping->softening.factor <= 1);
}

static void put_damping(const contact *of, ifit_template_values *settings) {
  const ifit_power_law *law = &of->mapping->law;
  const double mass = of->subject->contact.mass, a = law->c / sqrt(mass * law->k);
  if (of->native == &natives[NEWER_TSUJI]) {
    ifit_put_text(settings, "damping", "coeff_restitution");
    ifit_put_number(settings, "eta_n0", exp(-M_PI * a / sqrt(5 - a * a)));
  } else if (of->native == &natives[OLDER_TSUJI]) {
    ifit_put_text(settings, "damping", "tsuji");
    ifit_put_number(settings, "eta_n0", tsuji_restitution(a));
  } else if (law->shape.q > 0) {
    ifit_put_text(settings, "damping", "viscoelastic");
    ifit_put_number(settings, "eta_n0", law->c / (mass * sqrt(ifit_effective_radius(of->subject))));
  } else {
    ifit_put_text(settings, "damping", "velocity");
    ifit_put_number(settings, "eta_n0", law->c);
  }
}

/* That of the first body, if it was given; otherwise 0. */
static double poisson_of(const contact *of) {
  const ifit_body *first = &of->subject->contact.bodies[0];
  return first->has_poisson ? first->poisson : 0;
}

/* kn = (4/3) E / (2 (1 - nu^2)), and f_pull = 3 pi R gamma. Versions differ in how a wall takes nu,
 * and agree where it is 0. */
static void put_settings(const contact *of, ifit_template_values *settings) {
  const ifit_power_law *law = &of->mapping->law;
  const double radius = ifit_effective_radius(of->subject);
  const bool is_hertz = law->shape.p > 1, adheres = of->native->adheres;
  const double kn = is_hertz ? law->k / sqrt(radius) : law->k;
  ifit_put_text(settings, "normal", !is_hertz ? "hooke" : adheres ? "jkr" : "hertz");
  ifit_put_number(settings, "kn", kn);
  if (is_material(of)) {
    const double nu = of->subject->mass2 > 0 ? poisson_of(of) : 0;
    ifit_put_number(settings, "E", 1.5 * kn * (1 - nu * nu));
    ifit_put_number(settings, "nu", nu);
  }
  if (adheres)
    ifit_put_number(settings, "gamma", law->f_pull / (3 * M_PI * radius));
  put_damping(of, settings);
  ifit_put_flag(settings, "limit_damping", !law->shape.pulls);
}

/* Adds the contact's command after `lead`, which may make it a comment. */
static void add_command(const ifit_writing *writing, const contact *of, const char *lead) {
  const bool is_pair = of->subject->mass2 > 0;
  ifit_template_values settings = {writing->arena};
  put_settings(of, &settings);
  const char *normal =
      is_material(of) ? "hertz/material @E@ @eta_n0@ @nu@" : "@normal@ @kn@ @eta_n0@";
  ifit_text *text = writing->text;
  ifit_text_printf(text, "%s%s ", lead,
                   is_pair ? "pair_coeff * *" : "fix wall all wall/gran granular");
  ifit_fill(text, of->native->adheres ? "jkr @E@ @eta_n0@ @nu@ @gamma@" : normal, &settings);
  /* Older versions fail on a JKR pair that has no history. Either way the friction is 0. */
  ifit_text_add(text, of->native->adheres ? " tangential linear_history 1 0 0"
                                          : " tangential linear_nohistory 0 0");
  ifit_fill(text, " damping @damping@", &settings);
  ifit_text_add(text, of->native->shape.pulls ? "" : " limit_damping");
  ifit_text_add(text, is_pair ? "\n" : " zplane 0 NULL\n");
}

static void add_stated(const ifit_writing *writing, const contact *of, const char *lead) {
  const ifit_outcome *outcome = &of->mapping->theirs;
  ifit_text_printf(writing->text, "# At %.6g m/s %s ", of->mapping->speed,
                   of->subject->mass2 > 0 ? "two particles" : "a particle and the wall");
  if (outcome->ending == IFIT_ENDED_APART)
    ifit_text_printf(writing->text, "give cor %.6f, in %.6g s.\n", outcome->cor, outcome->duration);
  else
    ifit_text_add(writing->text, "stay together.\n");
  add_command(writing, of, lead);
}

/* A law of two bodies brings no wall into a scene, so that line is then a comment. */
static void add_laws(const ifit_writing *writing) {
  const ifit_counterpart *counterpart = writing->counterpart;
  const contact own = {writing->subject, writing->mapping, writing->mapping->native};
  const contact other = {&counterpart->subject, &counterpart->mapping, counterpart->mapping.native};
  const bool two_bodies = own.subject->mass2 > 0, has_wall = !two_bodies || own.subject->speed == 0;
  contact pair = two_bodies ? own : other, wall = two_bodies ? other : own;
  ifit_text *text = writing->text;
  if (is_material(&own) && (has_wall || poisson_of(&own) == 0))
    ifit_text_add(text, poisson_of(&own) == 0 ? modulus_note : wall_note);
  if (has_wall)
    ifit_text_printf(text, "# The %s is taken to %s.\n",
                     two_bodies ? "wall's contact" : "pair's contact",
                     likenesses[counterpart->likeness]);
  ifit_text_add(text, own.native == &natives[OLDER_TSUJI] ? older_guard : "");
  ifit_text_add(text, own.native->adheres && !two_bodies ? jkr_wall_guard : "");
  ifit_text_add(text, "pair_style granular\n");
  add_stated(writing, &pair, "");
  if (has_wall)
    add_stated(writing, &wall, two_bodies ? "# " : "");
  if (own.native != &natives[NEWER_TSUJI])
    return;
  ifit_text_add(text,
                "# In a LAMMPS that lacks coeff_restitution, and only there, use --form tsuji, "
                "which gives:\n");
  pair.native = wall.native = &natives[OLDER_TSUJI];
  add_command(writing, &pair, "# ");
  if (has_wall)
    add_command(writing, &wall, "# ");
}

static void put_impact(const ifit_writing *writing, ifit_template_values *values) {
  const ifit_subject *subject = writing->subject;
  const double step = writing->mapping->steps.chosen;
  const double time = run_over_duration * writing->mapping->theirs.duration + 2 * step;
  ifit_put_number(values, "reach",
                  4 * (subject->radius1 + subject->radius2) + 2 * subject->speed * time);
  ifit_put_bodies(writing, values);
  ifit_put_number(values, "diameter1", 2 * subject->radius1);
  ifit_put_number(values, "diameter2", 2 * subject->radius2);
  ifit_put_number(values, "steps", ceil(time / step));
  ifit_put_text(values, "parting", subject->mass2 > 0 ? "(vz[1]-vz[2])" : "vz[1]");
}

static bool write_lammps(const ifit_writing *writing, ifit_error *error) {
  const ifit_subject *subject = writing->subject;
  const bool whole = subject->speed > 0, two_bodies = subject->mass2 > 0;
  /* A particle whose centre passes the wall is pushed out on the far side. */
  if (whole && !ifit_check_depth(writing, error))
    return false;
  ifit_counterpart *counterpart = writing->counterpart;
  put_settings(&(contact){subject, writing->mapping, writing->mapping->native}, writing->settings);
  put_settings(
      &(contact){&counterpart->subject, &counterpart->mapping, counterpart->mapping.native},
      &counterpart->settings);
  ifit_template_values values = {writing->arena};
  if (whole) {
    put_impact(writing, &values);
    ifit_fill(writing->text, box, &values);
    ifit_fill(writing->text, two_bodies ? second_body : "", &values);
  }
  ifit_text_add(writing->text, whole ? "\n" : advice);
  add_laws(writing);
  ifit_fill(writing->text, whole ? run : "", &values);
  return true;
}

const ifit_target ifit_target_lammps = {
    .name = "lammps",
    .title = "LAMMPS",
    .natives = natives,
    .update = IFIT_EXPLICIT_UPDATE,
    .has_scene = true,
    .has_walls = true,
    .comment = {"", "#", ""},
    .write = write_lammps,
};
