/* Free flight along a line, in closed form: gravity, rolling friction and quadratic air drag. */
#ifndef IFIT_SIM_FLIGHT_H
#define IFIT_SIM_FLIGHT_H

/* Gravity must exceed the size of the friction, or the body would not come back. */
typedef struct {
  double gravity, friction; /* accelerations */
  double drag;              /* the deceleration over the speed squared, in 1/m */
} ifit_flight;

/* Of a smooth sphere, at the Reynolds numbers of a falling ball. */
#define IFIT_SPHERE_DRAG_COEFFICIENT 0.5

/* The air's force on a ball over its speed squared, in kg/m: rho C_d (pi d^2 / 4) / 2. */
double ifit_air_drag(double diameter, double coefficient);

/* Both grow downwards. */
typedef struct {
  double drop, velocity;
} ifit_flight_point;

/* The body at a time after its apex, or with a negative time before it. */
ifit_flight_point ifit_flight_at(const ifit_flight *flight, double time);

/* How high, and for how long, a body climbs that leaves at this speed. */
double ifit_climb_height(const ifit_flight *flight, double speed);
double ifit_climb_time(const ifit_flight *flight, double speed);

/* The speed at which a body must leave to reach this height. */
double ifit_launch_speed(const ifit_flight *flight, double height);

/* A fall from rest. */
double ifit_landing_speed(const ifit_flight *flight, double height);
double ifit_fall_time(const ifit_flight *flight, double height);

/* A fall that begins at a downward speed, which may be above the terminal one. */
ifit_flight_point ifit_thrown_at(const ifit_flight *flight, double speed, double time);
double ifit_thrown_landing_speed(const ifit_flight *flight, double speed, double height);
double ifit_thrown_fall_time(const ifit_flight *flight, double speed, double height);

/* Up to a height and back, and the inverse of that. */
double ifit_flight_time(const ifit_flight *flight, double height);
double ifit_flight_height(const ifit_flight *flight, double time);

#endif
