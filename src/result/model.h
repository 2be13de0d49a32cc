/* The public model: a law with its values, the bodies and their loading, ready to simulate. */
#ifndef IFIT_RESULT_MODEL_H
#define IFIT_RESULT_MODEL_H

#include "experiment/setup.h"
#include "law/values.h"
#include "result/sizing.h"
#include "sim/tuning.h"

#include <impactfit/model.h>

/* What a model is made from. A copy may be changed and made into another model, as a sweep does. */
typedef struct {
  const ifit_law *law;
  double gauge;
  ifit_given given[IFIT_MAX_PARAMETERS]; /* by slot */
  ifit_setup setup;
  ifit_accuracy accuracy;
  int threads;
  ifit_listener listener;
  ifit_body bodies[IFIT_BODY_COUNT];
  ifit_wanted_impact wanted; /* it gives the slots that `given` leaves out */
  ifit_sizing sizing;
} ifit_model_settings;

struct ifit_model {
  ifit_contact contact;
  ifit_setup setup;
  ifit_accuracy accuracy;
  int threads;
  ifit_warning_handler *on_warning; /* or NULL */
  void *warning_context;
  ifit_sizing sizing;
  ifit_arena arena;
};

/* Takes over the fit's values, in one form, for the slots that are not yet given. `origin` names
 * the fit in messages. With the physical form a change of mass keeps the forces, and with the base
 * form a change of stiffness keeps the restitution. */
bool ifit_take_fitted_values(ifit_model_settings *settings, const ifit_fit_result *fit,
                             ifit_form form, const char *origin, ifit_arena *arena,
                             ifit_error *error);

/* The settings' law, bodies and gauge, without values. */
ifit_contact ifit_settings_blank(const ifit_model_settings *settings);

/* Whether any value is given as a constant of the material. */
bool ifit_sets_material(const ifit_model_settings *settings);

/* The law at the settings' values, for the effective mass of their bodies; 1 kg if they have none.
 * It rejects a value that is missing or not admissible. */
bool ifit_settings_contact(const ifit_model_settings *settings, ifit_contact *contact,
                           ifit_error *error);

/* The gauge that the law was fitted at; 1 unless it was set. */
bool ifit_fit_gauge(const ifit_fit_result *fit, const ifit_law *law, const char *origin,
                    double *gauge, ifit_error *error);

/* The law of a fit just as it was fitted, with the same checks. */
bool ifit_fit_contact(const ifit_fit_result *fit, const ifit_law *law, const char *origin,
                      ifit_contact *contact, ifit_error *error);

/* The mass in the fit's equation of motion, which its base parameters are for. */
double ifit_fit_effective_mass(const ifit_fit_result *fit);

/* Rejects a stored fit that lacks a number. Returns false. */
bool ifit_reject_missing(const char *origin, const char *name, ifit_error *error);

/* Rejects a speed that is not above 0. */
bool ifit_check_speeds(const double *speeds, size_t count, ifit_error *error);

/* States that the integration of an impact gave up. Returns false. */
bool ifit_model_gave_up(double speed, ifit_error *error);

#endif
