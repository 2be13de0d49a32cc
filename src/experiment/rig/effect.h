/* An effect of the rig: one way in which a record differs from the contact behind it. */
#ifndef IFIT_EXPERIMENT_RIG_EFFECT_H
#define IFIT_EXPERIMENT_RIG_EFFECT_H

#include "core/dimension.h"
#include "core/text.h"
#include "law/law.h"

/* The numbers of all the effects. The last ones are conditions, which may carry a tolerance. */
typedef enum {
  IFIT_RIG_RING_FREQUENCY,
  IFIT_RIG_RING_DAMPING,
  IFIT_RIG_LOWPASS,
  IFIT_RIG_LOWPASS_ORDER,
  IFIT_RIG_GAIN,
  IFIT_RIG_LAG,
  IFIT_RIG_COMPLIANCE,
  IFIT_RIG_DRIFT, /* of the baseline in time */
  IFIT_RIG_TILT,  /* of the baseline along the travel */
  IFIT_RIG_MASS,
  IFIT_RIG_SPEED,
  IFIT_RIG_HEIGHT,
  IFIT_RIG_INCLINE,
  IFIT_RIG_COUNT
} ifit_rig_quantity;

/* In SI. */
typedef struct {
  double of[IFIT_RIG_COUNT];
} ifit_rig_values;

typedef struct {
  const char *name, *unit;
  ifit_dimension dimension;
  double ideal;        /* in a rig without the effect */
  ifit_range possible; /* for a stated value */
  const char *allowed; /* completes "must be" */
  bool whole;          /* a count, which is never fitted */
} ifit_rig_number;

/* Noise alone lowers chi-squared by this much, for one more number, in 1 record of 150. */
#define IFIT_CLEAR_EVIDENCE 7.5

enum { IFIT_MOST_POLES = 4 };

/* In rad/s. One with a `frequency` stands for its conjugate too. */
typedef struct {
  double growth, frequency;
} ifit_pole;

typedef struct {
  ifit_rig_quantity first; /* the effect is present if this one is */
  int count;
  ifit_rig_number numbers[2];
  const char *noun;    /* "the sensor's ringing" */
  const char *percent; /* what the error budget takes as 1% of it, where that needs saying */
  /* What too little of it for a record to tell from another effect is called, where that is left
   * to the error budget; else NULL. */
  const char *slight;
  /* A clause in the user's terms, such as "the sensor rings at 1.2 kHz". `unit` is the first
   * number's. */
  void (*say)(const ifit_rig_values *values, const char *unit, ifit_text *text);
  /* For an effect that is a linear filter with no zeros, which passes a steady signal unchanged:
   * writes its poles, and returns how many. */
  int (*poles)(const ifit_rig_values *values, ifit_pole *poles);
  /* The fall in chi-squared that is clear evidence of it. */
  double evidence;
  /* Where the cost has many optima in the first number: the factor between starts. Else 0. */
  double spacing;
  bool per_record;   /* experiments never share its value */
  bool is_condition; /* stated by its own flag, and not by --rig */
} ifit_effect;

/* Three digits, with the prefix that suits them: "1.2 kHz". */
void ifit_say_quantity(double value, const char *unit, ifit_text *text);

#endif
