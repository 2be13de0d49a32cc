/* With v downwards, gravity g, friction f and drag k, a flight obeys v' = g - (f + k v^2) sign(v).
 * With the time t counted from the apex, and y the drop below it:
 *
 *   rising,  a = g + f:   v = sqrt(a/k) tan(sqrt(a k) t),    y = -ln cos(sqrt(a k) t) / k
 *   falling, a = g - f:   v = sqrt(a/k) tanh(sqrt(a k) t),   y = ln cosh(sqrt(a k) t) / k
 *
 * The functions here and their inverses use log1p and expm1, so they stay exact as k -> 0. */
#include "sim/flight.h"

#include <math.h>

/* The tangent has a pole at a quarter turn, so the angle stays this far short of it. */
static const double pole_margin = 1e-6;

/* Beyond this, ln cosh x = x - ln 2 in double precision. */
static const double large_angle = 20;

/* Newton's method converges quadratically, so after a relative step this small it is exact. */
static const double last_newton_step = 1e-7;
enum { MOST_NEWTON_STEPS = 50 };

/* At 20 degrees Celsius and sea level, in kg/m^3. */
static const double air_density = 1.204;

double ifit_air_drag(double diameter, double coefficient) {
  return air_density * coefficient * M_PI * diameter * diameter / 8;
}

static double rising(const ifit_flight *flight) {
  return flight->gravity + flight->friction;
}

static double falling(const ifit_flight *flight) {
  return flight->gravity - flight->friction;
}

ifit_flight_point ifit_flight_at(const ifit_flight *flight, double time) {
  const double a = time < 0 ? rising(flight) : falling(flight), k = flight->drag;
  if (k == 0)
    return (ifit_flight_point){a * time * time / 2, a * time};
  const double angle = sqrt(a * k) * time, terminal = sqrt(a / k);
  if (time < 0) {
    /* No launch, however fast, climbs for longer than a quarter turn. */
    const double reached = fmax(angle, -M_PI / 2 + pole_margin), half = sin(reached / 2);
    return (ifit_flight_point){-log1p(-2 * half * half) / k, terminal * tan(reached)};
  }
  const double log_cosh = angle > large_angle ? angle - M_LN2 : log1p(2 * pow(sinh(angle / 2), 2));
  return (ifit_flight_point){log_cosh / k, terminal * tanh(angle)};
}

double ifit_climb_height(const ifit_flight *flight, double speed) {
  const double free = speed * speed / (2 * rising(flight)), k = flight->drag;
  return k == 0 ? free : log1p(2 * k * free) / (2 * k);
}

double ifit_climb_time(const ifit_flight *flight, double speed) {
  const double a = rising(flight), k = flight->drag;
  return k == 0 ? speed / a : atan(speed * sqrt(k / a)) / sqrt(a * k);
}

double ifit_launch_speed(const ifit_flight *flight, double height) {
  const double k = flight->drag;
  return sqrt(rising(flight) * (k == 0 ? 2 * height : expm1(2 * k * height) / k));
}

double ifit_landing_speed(const ifit_flight *flight, double height) {
  const double k = flight->drag;
  return sqrt(falling(flight) * (k == 0 ? 2 * height : -expm1(-2 * k * height) / k));
}

double ifit_fall_time(const ifit_flight *flight, double height) {
  const double a = falling(flight), k = flight->drag;
  return k == 0 ? sqrt(2 * height / a)
                : (k * height + log1p(sqrt(-expm1(-2 * k * height)))) / sqrt(a * k);
}

/* The addition theorem of the hyperbolic tangent joins the first speed to a fall from rest. */
ifit_flight_point ifit_thrown_at(const ifit_flight *flight, double speed, double time) {
  const ifit_flight_point dropped = ifit_flight_at(flight, time);
  const double k = flight->drag, lead = speed * dropped.velocity / falling(flight);
  return (ifit_flight_point){dropped.drop + (k == 0 ? lead : log1p(k * lead) / k),
                             (speed + dropped.velocity) / (1 + k * lead)};
}

double ifit_thrown_landing_speed(const ifit_flight *flight, double speed, double height) {
  return hypot(speed * exp(-flight->drag * height), ifit_landing_speed(flight, height));
}

double ifit_thrown_fall_time(const ifit_flight *flight, double speed, double height) {
  const double a = falling(flight), k = flight->drag;
  const double landing = ifit_thrown_landing_speed(flight, speed, height);
  if (k == 0)
    return 2 * height / (speed + landing);
  return (k * height + log1p((landing - speed) / (sqrt(a / k) + speed))) / sqrt(a * k);
}

double ifit_flight_time(const ifit_flight *flight, double height) {
  return ifit_climb_time(flight, ifit_launch_speed(flight, height)) +
         ifit_fall_time(flight, height);
}

double ifit_flight_height(const ifit_flight *flight, double time) {
  double root = time / (sqrt(2 / rising(flight)) + sqrt(2 / falling(flight)));
  /* Newton's method on the root of the height, in which the time is nearly linear. */
  for (int i = 0; i < MOST_NEWTON_STEPS && flight->drag > 0 && root > 0; i++) {
    const double height = root * root, launch = ifit_launch_speed(flight, height);
    const double slope = 2 * root * (1 / launch + 1 / ifit_landing_speed(flight, height));
    const double step =
        (time - ifit_climb_time(flight, launch) - ifit_fall_time(flight, height)) / slope;
    root = fmax(root / 2, root + step);
    if (fabs(step) < last_newton_step * root)
      break;
  }
  return root * root;
}
