/* The settings of `suggest`: what the user says about the rig. */
#ifndef IFIT_IO_SUGGEST_SETTINGS_H
#define IFIT_IO_SUGGEST_SETTINGS_H

#include "experiment/setup.h"
#include "result/result.h"
#include "result/suggestion.h"

typedef struct {
  double deviation; /* 0 where not given */
  bool relative;    /* it is a share of the value */
} ifit_stated_noise;

typedef struct {
  ifit_goal goal; /* by default, to separate if the result holds two laws */
  bool has_goal;
  ifit_contact laws[2]; /* as they were fitted; the second only to separate */
  int count;            /* of impacts to plan */
  ifit_list speeds;     /* ascending; empty where not given */

  bool has_measured; /* --measure was given, and `measured` holds what it names */
  bool measured[IFIT_OUTPUT_COUNT];
  ifit_stated_noise noise[IFIT_OUTPUT_COUNT];

  ifit_setup setup; /* with the fit's masses, where the user gave none */
  bool has_mass, has_friction, has_pressing;

  ifit_listener listener;
} ifit_suggest_settings;

/* `options` may be NULL. Lists and tables come from `arena`. */
bool ifit_suggest_settings_read(ifit_suggest_settings *settings, const ifit_options *options,
                                const ifit_result *result, ifit_arena *arena, ifit_error *error);

#endif
