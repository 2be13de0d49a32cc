// Wraps an exported header for simbody_impact.
#include "fitted_contact.h"

extern "C" void apply_law(SimTK::HuntCrossleyForce &force) {
  fitted_contact::apply(force, SimTK::ContactSurfaceIndex(0), SimTK::ContactSurfaceIndex(1));
}
