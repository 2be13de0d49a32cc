/* A target of export: a simulator with contact laws of its own, or a language. */
#ifndef IFIT_EXPORT_TARGET_H
#define IFIT_EXPORT_TARGET_H

#include "export/power_law.h"
#include "export/refit.h"
#include "export/subject.h"
#include "export/template.h"

/* When a law that only some versions of a simulator have is used unasked. --form can name any. */
typedef enum { IFIT_ALWAYS, IFIT_IF_EXACT, IFIT_ON_REQUEST } ifit_offer;

/* One of a simulator's laws. */
typedef struct {
  const char *name; /* in the simulator's terms */
  ifit_power_shape shape;
  bool needs_radius;
  bool adheres; /* it stands for a JKR contact, and for nothing else */
  ifit_offer offer;
  double most_damping; /* of c / sqrt(m k) that it takes; or 0 */
} ifit_native;

/* How a target will hold the law. A language has no `native`, `law` or `softening`. */
typedef struct {
  bool exact;
  bool refitted;     /* the simulator's law is not ours, whatever the step */
  ifit_outcome ours; /* at the subject's speed, if it has one */
  const ifit_native *native;
  ifit_power_law law; /* of all the points of contact together */
  ifit_range checked; /* the speeds that `misses` are for; zeros if unknown */
  ifit_misses misses; /* with room for the error of the chosen step; zeros if exact */
  ifit_time_steps steps;
  ifit_softening softening;
  double relief;       /* the share of gravity that the contact should take up */
  double speed;        /* of an example: the subject's, or else the middle of those of `steps` */
  ifit_outcome theirs; /* what the target gives there */
} ifit_mapping;

/* The second contact of a simulator that has both walls and pairs. */
typedef struct {
  ifit_subject subject;
  ifit_mapping mapping;
  enum {
    IFIT_SAME_MATERIALS,
    IFIT_OWN_MODULUS, /* a pair whose bodies are both as elastic as the subject's first */
    IFIT_SAME_MOTION  /* its forces are scaled with its mass */
  } likeness;
  ifit_template_values settings;
} ifit_counterpart;

/* What a target's text is written from, and to. */
typedef struct {
  const ifit_subject *subject;
  const ifit_mapping *mapping;
  ifit_text *text;
  ifit_template_values *settings; /* receives what a simulator is given, under its own names */
  ifit_counterpart *counterpart;  /* or NULL */
  ifit_arena *arena;
} ifit_writing;

typedef struct {
  const char *name, *title;
  const ifit_native *natives; /* up to one without a name, in order of preference; or NULL */
  /* A target with a fixed update has its law fitted to the user's step. */
  enum { IFIT_ANY_UPDATE, IFIT_EXPLICIT_UPDATE, IFIT_IMPLICIT_UPDATE } update;
  double default_step;      /* or 0 */
  double most_acceleration; /* that it can simulate; or 0 */
  bool has_scene;           /* it gets a model of one impact, if there is a speed to check */
  bool has_walls;           /* its bodies are spheres, with one law for walls and one for pairs */
  /* It solves all contacts together for their accelerations, so one can take up other forces. */
  bool sets_acceleration;
  struct {
    const char *open, *line, *close;
  } comment;
  /* Adds what follows the opening comment. */
  bool (*write)(const ifit_writing *writing, ifit_error *error);
  /* Optional. Packs the whole text, with whatever else it needs, into a file that is not text. */
  bool (*pack)(const ifit_writing *writing, ifit_text *file, ifit_error *error);
} ifit_target;

#endif
