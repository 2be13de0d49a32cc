/* A target of export: a simulator with contact laws of its own, or a language. */
#ifndef IFIT_EXPORT_TARGET_H
#define IFIT_EXPORT_TARGET_H

#include "export/formulas.h"
#include "export/refit.h"
#include "export/subject.h"

/* One of a simulator's laws. */
typedef struct {
  const char *name; /* in the simulator's terms */
  ifit_power_shape shape;
  bool needs_radius;
} ifit_native;

/* How a target will hold the law. Only `exact`, `formula` and `ours` are set for a language. */
typedef struct {
  bool exact;
  const ifit_formula *formula; /* NULL for a law that is not built in */
  ifit_outcome ours;           /* at the subject's speed, if it has one */
  const ifit_native *native;
  ifit_power_law law;
  ifit_range checked; /* the speeds that `misses` and `time_step` are for; zeros if unknown */
  ifit_misses misses; /* with room for the error of that time step; zeros if exact */
  double time_step;
  ifit_outcome theirs; /* what `law` gives at the subject's speed */
} ifit_mapping;

typedef struct {
  const ifit_subject *subject;
  const ifit_mapping *mapping;
  ifit_text *text;
  json_t *settings; /* receives the numbers that a simulator is given, under its own names */
} ifit_writing;

typedef struct {
  const char *name, *title;
  const ifit_native *natives; /* up to one without a name, in order of preference; or NULL */
  bool has_fixed_step;        /* it steps at a fixed rate, and gets a model of one impact */
  struct {
    const char *open, *line, *close;
  } comment;
  /* Adds what follows the opening comment. */
  bool (*write)(const ifit_writing *writing, ifit_error *error);
} ifit_target;

/* catalogue.c. The target that the option "to" names. */
const ifit_target *ifit_target_chosen(const ifit_options *options, ifit_error *error);

/* mapping.c. It adds to the subject's warnings. */
bool ifit_map(const ifit_subject *subject, const ifit_target *target, ifit_mapping *mapping,
              ifit_error *error);

/* one_impact.c. Puts mass1, mass2, radius1, radius2, speed and timestep for a template. */
void ifit_put_bodies(const ifit_writing *writing, json_t *values);

/* Rejects an impact so deep that a sphere's centre passes the surface, or the other's centre. */
bool ifit_check_depth(const ifit_writing *writing, ifit_error *error);

/* preamble.c. The opening comment: where the law comes from, and how well the target holds it. */
void ifit_write_preamble(const ifit_writing *writing, const ifit_target *target);

/* Such as "Largest error from 1 to 5 m/s: cor 0.012, duration 3.1%, peak force 8%." */
void ifit_describe_misses(const ifit_mapping *mapping, ifit_text *text);

#endif
