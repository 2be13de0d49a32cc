/* MuJoCo's soft constraint. With a direct solref = (-K, -B) and a constant impedance d, N points of
 * a free body that touch alike accelerate it at (K x + B v) N / (1 + (N - 1) d), and take up the
 * share N d / (1 + (N - 1) d) of what else acts on it. So d is small unless the contact is
 * softened: at the usual 0.95, gravity would all but stop acting during a contact. */
#include "export/one_impact.h"

#include <math.h>

static const double least_impedance = 0.001, most_impedance = 0.9999;

/* MuJoCo refuses a geom whose volume is below 1e-15 m^3. */
static const double least_radius = 7e-6;

enum { CUBE_POINTS = 4 };

static const ifit_native natives[] = {{"direct solref", {1, 0}}, {NULL}};

#define PAIR                                                                                       \
  "@integrators@  <contact>\n"                                                                     \
  "    <pair geom1=\"surface\" geom2=\"body\" condim=\"1\"\n"                                      \
  "          solref=\"@solref@\" solimp=\"@solimp@\"/>\n"                                          \
  "  </contact>\n"

static const char fragment[] = "<mujoco>\n"
                               "  <!-- Include this file in a model, and name its two geoms here. "
                               "The pair overrides their own\n"
                               "       settings. The law is per unit mass, for a free body that "
                               "touches at @points@. -->\n" PAIR "</mujoco>\n";

static const char integrators[] =
    "  <!-- It holds with the Euler and implicit integrators, and NOT with RK4. -->\n";

static const char model[] =
    "<mujoco model=\"one impact\">\n"
    "  <!-- MuJoCo refuses a fine particle's own inertia, which plays no part here. -->\n"
    "  <compiler boundinertia=\"1e-14\"/>\n"
    "  <option timestep=\"@timestep@\" gravity=\"0 0 0\"/>\n"
    "  <worldbody>\n"
    "    <body name=\"body\" pos=\"0 0 @height@\">\n"
    "      <freejoint/>\n"
    "      <geom name=\"body\" @shape@ mass=\"@mass1@\"/>\n"
    "    </body>\n"
    "@surface@"
    "  </worldbody>\n" PAIR "  <!-- Start from this key: mj_resetDataKeyframe(m, d, 0). -->\n"
    "  <keyframe>\n"
    "    <key name=\"impact\" qvel=\"0 0 -@speed@ 0 0 0@at_rest@\"/>\n"
    "  </keyframe>\n"
    "</mujoco>\n";

static const char plane[] = "    <geom name=\"surface\" type=\"plane\" size=\"0 0 @radius1@\"/>\n";

static const char second_body[] =
    "    <body name=\"surface\" pos=\"0 0 -@radius2@\">\n"
    "      <freejoint/>\n"
    "      <geom name=\"surface\" type=\"sphere\" size=\"@radius2@\" mass=\"@mass2@\"/>\n"
    "    </body>\n";

static const char sphere[] = "type=\"sphere\" size=\"@radius1@\"";
static const char cube[] = "type=\"box\" size=\"@radius1@ @radius1@ @radius1@\"";

static void put_settings(const ifit_writing *writing) {
  const ifit_power_law *law = &writing->mapping->law;
  const double points = writing->subject->points, relief = writing->mapping->relief;
  const double d =
      fmin(fmax(relief / (points - (points - 1) * relief), least_impedance), most_impedance);
  const double share = (1 + (points - 1) * d) / (points * writing->subject->contact.mass);
  ifit_text piece = {0};
  ifit_text_printf(&piece, "%.9g %.9g", -law->k * share, 0 - law->c * share);
  ifit_put_piece(writing->settings, "solref", &piece);
  ifit_text_printf(&piece, "%.6g %.6g 0.001 0.5 2", d, d);
  ifit_put_piece(writing->settings, "solimp", &piece);
}

static bool check_scene(const ifit_writing *writing, ifit_error *error) {
  const ifit_subject *subject = writing->subject;
  const bool two_bodies = subject->mass2 > 0;
  if (subject->points > 1 && (two_bodies || subject->points != CUBE_POINTS))
    return ifit_reject(error, "--contact-points: a model of one impact has spheres, or a cube on a "
                              "plane with 4 points; give --speed-range in place of --speed");
  if (subject->radius1 < least_radius || (two_bodies && subject->radius2 < least_radius))
    return ifit_reject(error, "--radius: MuJoCo takes no sphere with a radius below %g m",
                       least_radius);
  return !two_bodies || ifit_check_depth(writing, error);
}

static bool write_mujoco(const ifit_writing *writing, ifit_error *error) {
  const ifit_subject *subject = writing->subject;
  const bool whole = subject->speed > 0, two_bodies = subject->mass2 > 0;
  if (whole && !check_scene(writing, error))
    return false;
  put_settings(writing);
  ifit_template_values values = *writing->settings;
  ifit_text piece = {0};
  ifit_put_bodies(writing, &values);
  ifit_put_text(&values, "integrators", writing->mapping->softening.factor > 0 ? integrators : "");
  ifit_put_text(&values, "at_rest", two_bodies ? " 0 0 0 0 0 0" : "");
  ifit_text_printf(&piece, "%d point%s", subject->points, subject->points > 1 ? "s" : "");
  ifit_put_piece(&values, "points", &piece);
  ifit_fill(&piece, subject->points > 1 ? cube : sphere, &values);
  ifit_put_piece(&values, "shape", &piece);
  ifit_fill(&piece, two_bodies ? second_body : plane, &values);
  ifit_put_piece(&values, "surface", &piece);
  ifit_fill(writing->text, whole ? model : fragment, &values);
  return true;
}

const ifit_target ifit_target_mujoco = {
    .name = "mujoco",
    .title = "MuJoCo",
    .natives = natives,
    .update = IFIT_EXPLICIT_UPDATE,
    .default_step = 0.002,
    .most_acceleration = 1e10,
    .has_scene = true,
    .sets_acceleration = true,
    .comment = {"<!--\n", " ", "-->"},
    .write = write_mujoco,
};
