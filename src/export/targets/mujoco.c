/* MuJoCo's soft constraint. With a direct solref = (-K, -B) and a constant impedance d, a contact
 * accelerates at K x + B v, and keeps 1 - d of what else acts on it. So d is small here: at the
 * usual 0.95, gravity would all but stop acting during a contact. */
#include "export/one_impact.h"

static const ifit_native natives[] = {{"direct solref", {1, 0}}, {NULL}};

#define PAIR                                                                                       \
  "  <contact>\n"                                                                                  \
  "    <pair geom1=\"surface\" geom2=\"body\" condim=\"1\"\n"                                      \
  "          solref=\"@solref@\" solimp=\"@solimp@\"/>\n"                                          \
  "  </contact>\n"

static const char fragment[] = "<mujoco>\n"
                               "  <!-- Include this file in a model, and name its two geoms here. "
                               "The pair overrides their own\n"
                               "       settings. The law is per unit mass, for a free body that "
                               "touches at one point. -->\n" PAIR "</mujoco>\n";

static const char model[] =
    "<mujoco model=\"one impact\">\n"
    "  <!-- MuJoCo refuses a fine particle's own inertia, which plays no part here. -->\n"
    "  <compiler boundinertia=\"1e-14\"/>\n"
    "  <option timestep=\"@timestep@\" gravity=\"0 0 0\"/>\n"
    "  <worldbody>\n"
    "    <body name=\"body\" pos=\"0 0 @radius1@\">\n"
    "      <freejoint/>\n"
    "      <geom name=\"body\" type=\"sphere\" size=\"@radius1@\" mass=\"@mass1@\"/>\n"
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

static bool write_mujoco(const ifit_writing *writing, ifit_error *error) {
  const ifit_subject *subject = writing->subject;
  const ifit_power_law *law = &writing->mapping->law;
  const double mass = subject->contact.mass;
  const bool whole = subject->speed > 0, two_bodies = subject->mass2 > 0;
  if (whole && two_bodies && !ifit_check_depth(writing, error))
    return false;
  ifit_text piece = {0};
  ifit_text_printf(&piece, "%.9g %.9g", -law->k / mass, 0 - law->c / mass);
  ifit_put_piece(writing->settings, "solref", &piece);
  ifit_put_text(writing->settings, "solimp", "0.001 0.001 0.001 0.5 2");
  ifit_template_values values = *writing->settings;
  ifit_put_bodies(writing, &values);
  ifit_put_text(&values, "at_rest", two_bodies ? " 0 0 0 0 0 0" : "");
  ifit_fill(&piece, two_bodies ? second_body : plane, &values);
  ifit_put_piece(&values, "surface", &piece);
  ifit_fill(writing->text, whole ? model : fragment, &values);
  return true;
}

const ifit_target ifit_target_mujoco = {
    .name = "mujoco",
    .title = "MuJoCo",
    .natives = natives,
    .has_fixed_step = true,
    .comment = {"<!--\n", " ", "-->"},
    .write = write_mujoco,
};
