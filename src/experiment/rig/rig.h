/* One experiment's rig: what the user says of it, what its kind can model, and what is fitted. */
#ifndef IFIT_EXPERIMENT_RIG_RIG_H
#define IFIT_EXPERIMENT_RIG_RIG_H

#include "core/setting.h"
#include "experiment/rig/effect.h"

typedef enum {
  IFIT_RIG_OPEN,    /* not named, so ideal unless the record shows otherwise */
  IFIT_RIG_ABSENT,  /* ideal, and not looked for */
  IFIT_RIG_KNOWN,   /* held at `value` */
  IFIT_RIG_ROUGHLY, /* fitted, with a normal prior about `value` */
  IFIT_RIG_FITTED,  /* as the user asked, starting from `value` */
  IFIT_RIG_FOUND,   /* fitted because the record shows it, starting from `value` */
} ifit_rig_mode;

typedef struct {
  ifit_rig_mode mode;
  double value, sd;            /* a free quantity has a normal prior if `sd` is above 0 */
  const char *unit;            /* that the value was typed in, if several would do; else NULL */
  const ifit_setting *setting; /* or NULL */
  bool for_study;              /* it was stated for all the experiments, which then share it */
  bool in_doubt;               /* it was found, but another effect explains the record as well */
  bool could_be; /* it is taken as ideal, but a slight one would explain what was found as well */
  /* It was neither found nor ruled out. For the intervals alone, it is free about its ideal value.
   */
  bool hinted;
} ifit_rig_term;

typedef struct {
  ifit_rig_term terms[IFIT_RIG_COUNT];
} ifit_rig_settings;

/* How a kind models one quantity of its record. */
typedef struct {
  double scale;     /* a large change, above 0; 0 where the kind does not model the quantity */
  ifit_range real;  /* what a real rig does, to which a value that nobody asked for is held */
  ifit_range range; /* beyond which a value is impossible for this record; {0} is `real` */
  bool sought;      /* the record can show it, so it is looked for unless the user names it */
  /* The record shows it apart from the contact, so no law, however wrong, could have made it. */
  bool plain_to_see;
  double start; /* where a fit of it begins, if the ideal value will not do; else 0 */
  /* Above 0, the record has measured it apart from the residuals, as `start` with this deviation.
   * That then decides whether it is found, and is its prior. */
  double sd;
  double stride;    /* above 0, the cost may have an optimum in every stretch of this length */
  const char *unit; /* where that is not the effect's own, such as m/s^3; else NULL */
  /* What the error budget takes as 1% of it; 0 leaves it out. */
  double percent;
  double usual;     /* how far real rigs are from ideal, as a standard deviation; or 0 */
  bool has_no_flag; /* the budget lists it, but the user cannot state it */
} ifit_rig_offer;

/* {0} is an ideal rig of which nothing is modelled. */
typedef struct {
  ifit_rig_term terms[IFIT_RIG_COUNT];
  ifit_rig_offer offers[IFIT_RIG_COUNT];
  /* Between neighbouring residuals, as the noise alone would give it; 0 for white noise. */
  double noise_correlation;
  /* The rig's unknowns follow the kind's own, in the order of their quantities. */
  int unknown_count;
  ifit_rig_quantity unknowns[IFIT_RIG_COUNT];
} ifit_record_rig;

/* Whether the quantity has a value other than the ideal one, or is free to take one. */
bool ifit_rig_has(const ifit_record_rig *rig, ifit_rig_quantity quantity);

/* Whether it is one of the unknowns. */
bool ifit_rig_is_free(const ifit_record_rig *rig, ifit_rig_quantity quantity);

/* Whether it has any effect that changes the record, as a tolerance does not. */
bool ifit_rig_distorts(const ifit_record_rig *rig);

/* The stated or starting values, and the ideal ones for the rest. */
ifit_rig_values ifit_rig_stated(const ifit_record_rig *rig);

const char *ifit_rig_unit(const ifit_record_rig *rig, ifit_rig_quantity quantity);

/* Where a free quantity may lie. */
ifit_range ifit_rig_range(const ifit_record_rig *rig, ifit_rig_quantity quantity);

/* Matches the user's terms with the kind's offers. It drops the terms that the kind does not model,
 * gives the fitted ones a start, and rejects a value that is impossible for the record. */
bool ifit_rig_settle(ifit_record_rig *rig, const char *record, ifit_error *error);

/* Makes these values the starts of the free quantities that have no prior. */
void ifit_rig_start_from(ifit_record_rig *rig, const ifit_rig_values *values);

#endif
