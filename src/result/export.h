/* What `export` is asked for, and what it gives. docs/export.md says what each member means to a
 * user. All numbers are SI. */
#ifndef IFIT_RESULT_EXPORT_H
#define IFIT_RESULT_EXPORT_H

#include "core/setting.h"
#include "core/warnings.h"
#include "sim/impact.h"

/* The settings beside those of the law itself. A number is 0 where it was not given. */
typedef struct {
  int target;               /* its place in the catalogue */
  const ifit_setting *from; /* the path of a result, or NULL */
  const char *out;          /* the file to write, or NULL */
  const char *form;         /* what the name of the simulator's law must hold; "" for any */
  bool has_model, has_mass;
  double radius, radius2;
  double speed; /* of the impact to check the law with */
  ifit_range speed_range;
  ifit_listener listener;
} ifit_export_settings;

/* F = k x^p + c x^q v, of which every simulator's own contact law is a case. */
typedef struct {
  double p, q;
  bool pulls; /* until x returns to 0; otherwise the force is never below 0 */
} ifit_power_shape;

typedef struct {
  double k, c;
  ifit_power_shape shape;
} ifit_power_law;

/* A value that goes into a target's text, such as LAMMPS's kn. */
typedef struct {
  const char *name;
  enum { IFIT_NUMBER_VALUE, IFIT_TEXT_VALUE, IFIT_FLAG_VALUE } type;
  union {
    double number;
    const char *text;
    bool flag;
  };
} ifit_target_value;

typedef struct {
  const char *target, *model;
  double mass, radius; /* effective; the radius is 0 if it is not known */
  ifit_range speeds;   /* that the law is meant for; zeros if not known */

  bool exact;
  const char *native; /* the name of the simulator's law; NULL for a language */
  ifit_power_law law; /* that law's values */
  size_t setting_count;
  const ifit_target_value *settings; /* what the simulator is given, under its own names */
  double time_step;                  /* that resolves the contact, or 0 */

  /* The most that the target's impacts differ by: absolute for cor, and otherwise relative. */
  struct {
    ifit_range speeds;
    double cor, duration, peak_force;
  } errors;

  double speed;                /* of the impact to check it with, or 0 */
  ifit_outcome ours, expected; /* at that speed: in impactfit, and in the target */

  ifit_warnings warnings;
  const char *text; /* of the target's file */
} ifit_exported_law;

#endif
