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
  size_t draw;              /* the fit's draw to take in place of its best values, from 1 */
  bool has_model, has_mass;
  double speed; /* of the impact to check the law with */
  ifit_range speed_range;
  double time_step;   /* of the user's own scene */
  double gravity;     /* of that scene */
  int contact_points; /* that touch at once; at least 1 */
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
  /* Above 0 it is LAMMPS's JKR contact, which adheres with this force; see export/power_law.h. */
  double f_pull;
} ifit_power_law;

/* Time steps, for impacts at `speeds`. */
typedef struct {
  ifit_range speeds;
  double chosen;   /* the user's, or else one that resolves the contact */
  double longest;  /* that keeps the restitution; 0 if it is not known */
  double unstable; /* the shortest at which an impact gains energy; 0 if none was found */
} ifit_time_steps;

/* What it cost to make a contact hold at the user's step. Lengths and times are those of the
 * fastest impact, in the simulator and then in impactfit. */
typedef struct {
  double factor;    /* by which the contact was made deeper; 0 if it was not fitted */
  bool in_one_step; /* its force lasts one step; otherwise it is longer by that factor too */
  double duration, max_compression, own_duration, own_max_compression;
  /* By how much standard gravity lowers cor in the slowest impact, if it was fitted without. */
  double gravity_loss;
} ifit_softening;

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

/* The second contact of a simulator that has both: a pair of bodies where the law is of one on a
 * wall, and the other way round. */
typedef struct {
  const char *bodies;  /* "pair" or "wall"; NULL if there is no second contact */
  double mass, radius; /* effective */
  size_t setting_count;
  const ifit_target_value *settings;
  double speed;
  ifit_outcome expected;
} ifit_other_contact;

typedef struct {
  const char *target, *model;
  size_t draw;         /* or 0 */
  double mass, radius; /* effective; the radius is 0 if it is not known */
  ifit_range speeds;   /* that the law is meant for; zeros if not known */

  bool exact;
  const char *native; /* the name of the simulator's law; NULL for a language */
  ifit_power_law law; /* that law's values */
  size_t setting_count;
  const ifit_target_value *settings; /* what the simulator is given, under its own names */
  int contact_points;
  double gravity; /* that it was fitted under */
  ifit_time_steps steps;
  ifit_softening softening;
  ifit_other_contact other;

  /* The most that the target's impacts differ by: absolute for cor, and otherwise relative. */
  struct {
    ifit_range speeds;
    double cor, duration, peak_force;
  } errors;

  double speed;                /* of the impact to check it with, or 0 */
  ifit_outcome ours, expected; /* at that speed: in impactfit, and in the target */

  ifit_warnings warnings;
  const char *text;  /* of the target's file, or of the source within it */
  const char *bytes; /* the file itself */
  size_t byte_count;
} ifit_exported_law;

#endif
