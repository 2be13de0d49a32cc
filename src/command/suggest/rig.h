/* The rig that will make the new impacts: as the settings say, and otherwise as in the study. */
#ifndef IFIT_COMMAND_SUGGEST_RIG_H
#define IFIT_COMMAND_SUGGEST_RIG_H

#include "command/suggest/sensors.h"
#include "io/suggest_settings.h"

typedef struct {
  int count;           /* of impacts to plan */
  ifit_list speeds;    /* that it can reach, ascending */
  ifit_range measured; /* the speeds of the study; zeros if it has none */
  ifit_sensor sensors[IFIT_OUTPUT_COUNT];
  bool lacks_time; /* the study is restitution alone, and leaves the stiffness open */
  double mass;     /* effective */
  ifit_loading loading;
} ifit_rig;

/* `fit` is that of the settings' first law. */
bool ifit_rig_init(ifit_rig *rig, const ifit_suggest_settings *settings, const ifit_fit_result *fit,
                   ifit_goal goal, ifit_arena *arena, ifit_error *error);

/* Whether a speed lies outside those of the study. */
bool ifit_rig_is_outside(const ifit_rig *rig, double speed);

#endif
