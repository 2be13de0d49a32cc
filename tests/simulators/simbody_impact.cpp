// simbody_impact LAW SPEED DURATION MASS RADIUS [MASS2 RADIUS2] runs one impact in Simbody. LAW is
// a library made from simbody_law.cpp, so that this file need be compiled only once. DURATION is
// only for the length of the steps.
#include <Simbody.h>
#include <cstdio>
#include <dlfcn.h>
#include <string>

using namespace SimTK;
using Apply = void(HuntCrossleyForce &);

static MobilizedBody add_sphere(SimbodyMatterSubsystem &matter, GeneralContactSubsystem &contacts,
                                ContactSetIndex set, double mass, double radius, double side) {
  const Body::Rigid body(MassProperties(mass, Vec3(0), UnitInertia::sphere(radius)));
  MobilizedBody::Translation sphere(matter.Ground(), Vec3(side * radius, 0, 0), body, Vec3(0));
  contacts.addBody(set, sphere, ContactGeometry::Sphere(radius), Transform());
  return sphere;
}

int main(int argc, char **argv) {
  void *library = argc == 6 || argc == 8 ? dlopen(argv[1], RTLD_NOW) : nullptr;
  if (!library) {
    std::fputs("usage: simbody_impact LAW SPEED DURATION MASS RADIUS [MASS2 RADIUS2]\n", stderr);
    return 1;
  }
  const double speed = std::stod(argv[2]), step = std::stod(argv[3]) / 2000;
  const double mass = std::stod(argv[4]);
  MultibodySystem system;
  SimbodyMatterSubsystem matter(system);
  GeneralForceSubsystem forces(system);
  GeneralContactSubsystem contacts(system);
  const ContactSetIndex set = contacts.createContactSet();
  const MobilizedBody body = add_sphere(matter, contacts, set, mass, std::stod(argv[5]), -1);
  MobilizedBody other = matter.Ground();
  if (argc == 8)
    other = add_sphere(matter, contacts, set, std::stod(argv[6]), std::stod(argv[7]), 1);
  else // It fills x > 0.
    contacts.addBody(set, other, ContactGeometry::HalfSpace(), Transform());
  HuntCrossleyForce force(forces, contacts, set);
  reinterpret_cast<Apply *>(dlsym(library, "apply_law"))(force);

  State state = system.realizeTopology();
  body.setUToFitLinearVelocity(state, Vec3(speed, 0, 0));
  RungeKuttaMersonIntegrator integrator(system);
  integrator.setFixedStepSize(step);
  TimeStepper stepper(system, integrator);
  stepper.initialize(state);
  double approach = speed, push = 0, peak = 0;
  for (int i = 1; i < 100000 && (approach > 0 || push > 0); i++) {
    stepper.stepTo(i * step);
    const State &now = stepper.getState();
    system.realize(now, Stage::Acceleration);
    approach = (body.getBodyOriginVelocity(now) - other.getBodyOriginVelocity(now))[0];
    push = -mass * body.getBodyOriginAcceleration(now)[0];
    peak = std::max(peak, push);
  }
  std::printf("cor = %.9g\nduration = %.9g\npeak_force = %.9g\n", -approach / speed,
              stepper.getTime(), peak);
}
