/* A target of export: a simulator with contact laws of its own, or a language. */
#ifndef IFIT_EXPORT_TARGET_H
#define IFIT_EXPORT_TARGET_H

#include "export/power_law.h"
#include "export/refit.h"
#include "export/subject.h"
#include "export/template.h"

/* One of a simulator's laws. */
typedef struct {
  const char *name; /* in the simulator's terms */
  ifit_power_shape shape;
  bool needs_radius;
} ifit_native;

/* How a target will hold the law. Only `exact` and `ours` are set for a language. */
typedef struct {
  bool exact;
  ifit_outcome ours; /* at the subject's speed, if it has one */
  const ifit_native *native;
  ifit_power_law law;
  ifit_range checked; /* the speeds that `misses` and `time_step` are for; zeros if unknown */
  ifit_misses misses; /* with room for the error of that time step; zeros if exact */
  double time_step;
  ifit_outcome theirs; /* what `law` gives at the subject's speed */
} ifit_mapping;

/* What a target's text is written from, and to. */
typedef struct {
  const ifit_subject *subject;
  const ifit_mapping *mapping;
  ifit_text *text;
  ifit_template_values *settings; /* receives what a simulator is given, under its own names */
  ifit_arena *arena;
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

#endif
