/* What the user says of one experiment, as typed values. */
#ifndef IFIT_EXPERIMENT_SETTINGS_H
#define IFIT_EXPERIMENT_SETTINGS_H

#include "core/setting.h"
#include "experiment/rig/rig.h"
#include "experiment/setup.h"

/* A number that only some kinds use. A flag reaches every experiment of a study, so one that cannot
 * be read is an error only for a kind that uses it. */
typedef struct {
  double value;                /* in SI; 0 if not given */
  const ifit_setting *setting; /* NULL if not given */
  ifit_error fault;            /* its status is IFIT_OK if there is none */
} ifit_kind_setting;

/* The settings whose presence says something of the kind. */
enum { IFIT_CUE_SPEED = 1, IFIT_CUE_ONSET = 2, IFIT_CUE_FILTER = 4 };

typedef struct {
  const struct ifit_kind *named; /* by --kind, or NULL */
  unsigned given;                /* a set of IFIT_CUE_ flags */
} ifit_kind_cues;

typedef struct {
  bool validates;
  double weight;
  ifit_setup setup;
  ifit_kind_cues cues;
  ifit_kind_setting speed, onset, filter_class, contact_point;
  ifit_kind_setting attached; /* 1 or 0 */
  ifit_kind_setting impact;   /* its number, from 1 */
  ifit_kind_setting pixel;    /* its size */
  double pixel_sd;            /* as a share of that */
  ifit_rig_settings rig;
  /* For messages; NULL if not given. `push` is a constant force or a table. */
  const ifit_setting *mass2, *push;
  bool has_friction, has_incline;
  bool states_force; /* --column or --scale says that a column is a force */
} ifit_experiment_settings;

/* Fetches the value, or fails with the setting's fault. */
bool ifit_use_setting(const ifit_kind_setting *setting, double *value, ifit_error *error);

/* The number that --impact gives, which must be among the `count` of the named record; 0 without
 * the setting. */
bool ifit_pick_impact(const ifit_kind_setting *impact, size_t count, const char *record,
                      size_t *number, ifit_error *error);

#endif
