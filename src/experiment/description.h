/* An experiment beside a fitted law: the data as they were used, and what the law makes of them.
 * All numbers are SI. NaN is a number that is not known, and NULL a column that does not apply. */
#ifndef IFIT_EXPERIMENT_DESCRIPTION_H
#define IFIT_EXPERIMENT_DESCRIPTION_H

#include "sim/impact.h"

/* The law's line through a series. `low` and `high` are its band, or NULL. */
typedef struct {
  size_t count;
  double *at, *value, *low, *high;
} ifit_law_curve;

/* Measurements that a kind left out of the fit. */
typedef struct {
  size_t count;
  size_t *line;
  double *at, *measured;
} ifit_set_aside;

/* A condition that a link names, or the radius: one value for each measurement, or one for all. */
typedef struct {
  const char *name;
  size_t count;
  double *values;
} ifit_condition_values;

/* One quantity along one axis, such as the duration against the speed. */
typedef struct {
  const char *name, *unit, *axis, *axis_unit;
  size_t count;
  size_t *line; /* of each measurement in its file */
  double *at, *measured, *fitted;
  double *sd, *at_sd;     /* where the file gave them */
  double *mass, *gravity; /* where the rows differ in them */
  /* Of a loop: the displacement of the law's nearest point, and the scaled distance to it. */
  double *fitted_at, *distance;
  ifit_law_curve curve;
  ifit_law_curve *true_curve; /* of the contact itself, where the rig changes the record; or NULL */
  ifit_set_aside *set_aside;
  size_t condition_count;
  ifit_condition_values *conditions;
} ifit_data_series;

typedef struct {
  const char *name;
  double value;
} ifit_named_value;

/* One impact in a record of force or acceleration. */
typedef struct {
  double speed, onset, baseline;
  size_t samples, clipped;
  double fitted[IFIT_OUTPUT_COUNT];
} ifit_recorded_impact;

typedef struct {
  double sign;   /* of compression in the signal */
  double filter; /* the SAE J211 class */
  size_t found;  /* impacts in the record, of which `count` were fitted */
  size_t count;
  ifit_recorded_impact *impacts;
  size_t first; /* the number that inspect gives the first fitted impact; 0 if not known */
} ifit_pulse_details;

typedef struct {
  double peak_force, contact_point, baseline;
  double displacement_sign, force_sign; /* of compression in the file */
  double machine_speed;                 /* its mean in contact; NaN without a time */
  size_t strokes, rows;
  size_t free_rows; /* of free travel, which are not compared */
  bool attached;
} ifit_cycle_details;

/* One contact of a bouncing body, with its speeds at the level of first touch. */
typedef struct {
  size_t line;
  double time, speed, rebound_speed, fitted_rebound_speed;
} ifit_recorded_bounce;

typedef struct {
  double drag;  /* the deceleration by air, over the speed squared */
  size_t found; /* contacts in the record, of which `count` are listed */
  size_t count;
  ifit_recorded_bounce *bounces;
} ifit_bounce_details;

typedef struct {
  double gravity_sd, friction_sd;
  double surface, noise;  /* the position of first touch, and the noise of positions */
  double cor_scatter;     /* from bounce to bounce */
  double pixel, pixel_sd; /* the size of a pixel; NaN unless the track is in pixels */
} ifit_track_details;

typedef struct {
  size_t runs; /* stretches between missed triggers */
} ifit_trigger_details;

typedef struct {
  double mass_ratio, mass_ratio_sd; /* the second body's over the first's, from their motion */
  double second_axis;               /* -1 if the second position grows the other way */
  double period;                    /* of pendulums */
  double scatter;                   /* of cor from collision to collision */
  bool resolved;                    /* the samples show a contact, and not only its outcome */
} ifit_body_details;

typedef struct {
  /* The loading, which a kind may have estimated. The first two are accelerations. */
  double gravity, friction, push;
  ifit_push_table *push_table;
  double speed; /* of the impact, where the experiment is a single one */

  size_t rmse_count, series_count;
  ifit_named_value *rmse; /* by quantity */
  ifit_data_series *series;

  size_t rig_count;
  struct ifit_rig_entry *rig; /* see result/rig.h */
  const char *rig_doubt;      /* what was neither found nor ruled out, and was left free; or NULL */

  /* What only some kinds find. The others leave these NULL. */
  ifit_pulse_details *pulse;
  ifit_cycle_details *cycle;
  ifit_bounce_details *bounces;
  ifit_track_details *track;
  ifit_trigger_details *triggers;
  ifit_body_details *bodies;
} ifit_description;

/* Whether the measurements differ in their loading or their conditions, so that no one curve is the
 * law for them all. */
bool ifit_rows_differ(const ifit_data_series *series);

/* The rms error of a quantity, or NaN. */
double ifit_description_rmse(const ifit_description *description, const char *quantity);

/* The slowest and the fastest impact; from infinity to 0 if there is none. */
ifit_range ifit_description_speeds(const ifit_description *description);

/* Whether it holds durations, inferred from flights, that are too short to tell from 0. */
bool ifit_is_lost_in_noise(const ifit_data_series *series);

/* Whether a series has one point for each impact, placed at its speed. */
bool ifit_is_against_speed(const ifit_data_series *series);

#endif
