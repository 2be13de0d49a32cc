/* Simbody's HuntCrossleyForce, which OpenSim shares: (4/3) sqrt(R) E x^1.5 (1 + 1.5 d v). Two
 * surfaces of one stiffness combine to an E of that over 2^1.5. */
#include "export/target.h"

#include <math.h>

static const ifit_native natives[] = {{"HuntCrossleyForce", {1.5, 1.5}, .needs_radius = true},
                                      {NULL}};

static const char header[] =
    "#pragma once\n"
    "\n"
    "#include <Simbody.h>\n"
    "\n"
    "namespace fitted_contact {\n"
    "\n"
    "// These are for EACH of the two surfaces, and for the radius above. OpenSim's "
    "HuntCrossleyForce\n"
    "// takes the same two numbers.\n"
    "constexpr double stiffness = @stiffness@; // Pa\n"
    "constexpr double dissipation = @dissipation@; // s/m\n"
    "\n"
    "// Gives the law, without friction, to two surfaces of the force's contact set.\n"
    "inline void apply(SimTK::HuntCrossleyForce &force, SimTK::ContactSurfaceIndex first,\n"
    "                  SimTK::ContactSurfaceIndex second) {\n"
    "  force.setBodyParameters(first, stiffness, dissipation, 0, 0, 0);\n"
    "  force.setBodyParameters(second, stiffness, dissipation, 0, 0, 0);\n"
    "}\n"
    "\n"
    "} // namespace fitted_contact\n";

static bool write_simbody(const ifit_writing *writing, ifit_error *error) {
  (void)error;
  const ifit_power_law *law = &writing->mapping->law;
  const ifit_subject *subject = writing->subject;
  const double modulus = 0.75 * law->k / subject->points / sqrt(ifit_effective_radius(subject));
  ifit_put_number(writing->settings, "stiffness", pow(2, 1.5) * modulus);
  ifit_put_number(writing->settings, "dissipation", law->c / (1.5 * law->k));
  ifit_fill(writing->text, header, writing->settings);
  return true;
}

const ifit_target ifit_target_simbody = {
    .name = "simbody",
    .title = "Simbody",
    .natives = natives,
    .comment = {"", "//", ""},
    .write = write_simbody,
};
