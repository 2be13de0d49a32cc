/* Drake's point contact: k x (1 + d v). The two surfaces' springs are in series, and d is a mean
 * of theirs. */
#include "export/target.h"

static const ifit_native natives[] = {{"point contact", {1, 1}}, {NULL}};

static const char properties[] =
    "<!-- SDFormat. Put this in the <collision> of BOTH surfaces: one left out brings Drake's "
    "defaults.\n"
    "     In URDF, each number goes into a `value` attribute. Use point contact with the kLagged "
    "or\n"
    "     kSimilar approximation, since kSap ignores this dissipation. A continuous plant takes "
    "only a\n"
    "     law that was not fitted to a step. These numbers have not been replayed in Drake. -->\n"
    "<drake:proximity_properties xmlns:drake=\"http://drake.mit.edu\">\n"
    "  <drake:point_contact_stiffness>@point_contact_stiffness@</drake:point_contact_stiffness>\n"
    "  "
    "<drake:hunt_crossley_dissipation>@hunt_crossley_dissipation@</"
    "drake:hunt_crossley_dissipation>\n"
    "</drake:proximity_properties>\n";

static bool write_drake(const ifit_writing *writing, ifit_error *error) {
  (void)error;
  const ifit_power_law *law = &writing->mapping->law;
  ifit_put_number(writing->settings, "point_contact_stiffness",
                  2 * law->k / writing->subject->points);
  ifit_put_number(writing->settings, "hunt_crossley_dissipation", law->c / law->k);
  ifit_fill(writing->text, properties, writing->settings);
  return true;
}

const ifit_target ifit_target_drake = {
    .name = "drake",
    .title = "Drake",
    .natives = natives,
    .update = IFIT_IMPLICIT_UPDATE,
    .default_step = 0.001,
    .comment = {"<!--\n", " ", "-->"},
    .write = write_drake,
};
