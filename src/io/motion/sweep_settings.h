/* The setting --sweep of `bounce`: what each sweep varies, and its values. */
#ifndef IFIT_IO_MOTION_SWEEP_SETTINGS_H
#define IFIT_IO_MOTION_SWEEP_SETTINGS_H

#include "io/motion/settings.h"
#include "result/motion/grid.h"

/* The settings of a drop that can be swept, beside the law's parameters. */
typedef enum {
  IFIT_DROP_HEIGHT,
  IFIT_DROP_SPEED,
  IFIT_DROP_MASS,
  IFIT_DROP_GRAVITY,
  IFIT_DROP_INCLINE,
  IFIT_DROP_FRICTION,
  IFIT_DROP_DIAMETER,
  IFIT_DROP_DRAG_COEFFICIENT,
  IFIT_DROP_RADIUS,
  IFIT_DROP_QUANTITIES
} ifit_drop_quantity;

typedef enum {
  IFIT_SWEEPS_QUANTITY,
  IFIT_SWEEPS_PARAMETER,
  IFIT_SWEEPS_GAUGE,
  IFIT_SWEEPS_OUTCOME,
  IFIT_SWEEPS_CONDITION
} ifit_sweep_kind;

typedef struct {
  ifit_sweep_kind kind;
  ifit_drop_quantity quantity; /* for the first kind */
  ifit_parameter_id parameter; /* for the second */
  ifit_output output;          /* for an outcome */
  const ifit_condition *condition;
  const char *list; /* as it was typed */
} ifit_sweep_target;

typedef struct {
  ifit_sweep_grid grid;
  ifit_sweep_target targets[IFIT_MOST_SWEEPS];
} ifit_sweep_settings;

/* Finds what each sweep varies. In `options`, the first item of its list takes the place of the
 * sweep and of any plain value, so they become the settings of the first run. `fit` may be NULL. */
bool ifit_name_sweeps(ifit_sweep_settings *sweeps, const ifit_law *law, const ifit_fit_result *fit,
                      ifit_options *options, ifit_arena *arena, ifit_error *error);

/* Whether a sweep changes what the law's values follow from: the size, or a fit's conditions. */
bool ifit_sweeps_remake_law(const ifit_sweep_settings *sweeps, const ifit_fit_result *fit);

/* Gives the options of the first run another run's settings and conditions. */
bool ifit_set_swept_settings(const ifit_sweep_settings *sweeps, size_t run, ifit_options *options,
                             ifit_error *error);

/* Then reads and checks the lists. `model` is the first run's: a parameter's unit can depend on its
 * exponents. */
bool ifit_read_sweep_values(ifit_sweep_settings *sweeps, const ifit_model_settings *model,
                            ifit_arena *arena, ifit_error *error);

/* Reads a quantity from its own key. Without the key, `stated` keeps its default. */
bool ifit_read_drop_quantity(const ifit_options *options, ifit_drop_quantity quantity,
                             ifit_stated *stated, ifit_error *error);

#endif
