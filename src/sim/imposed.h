/* A law driven along a motion that a machine imposes, for several contacts side by side.
 *
 * The machine can only push. Where the law's force would fall below 0 the specimen stays behind,
 * free of force, until the machine comes back to it. A law that pulls follows down to x = 0,
 * or as far as its own release rule says.
 * An attached specimen follows the machine everywhere. */
#ifndef IFIT_SIM_IMPOSED_H
#define IFIT_SIM_IMPOSED_H

#include "law/scaling.h"

/* A straight move, in SI. The steps are the same for every law, so forces are smooth in it. */
typedef struct {
  double duration;
  double position, speed; /* at its end */
  /* The force at its end counts this much towards a point. A point's steps are consecutive. */
  double share;
  size_t point;
  /* The share of the way from the contact point to `position` that is not gone yet. It brings an
   * attached specimen to where its record starts, wherever the contact point lies. */
  double slack;
} ifit_move;

typedef struct {
  const ifit_move *moves;
  size_t count, points;
  double start; /* the first position, which is out of contact unless `attached` */
  double speed; /* about that at first touch, which a law takes for v0 */
  double depth; /* about the largest compression */
  /* About the speed of an impact that goes as deep. It only sets the units of the arithmetic. */
  double reference_speed;
  bool
      timed; /* otherwise every parameter that acts through a rate is switched off, or crept past */
  bool attached;
} ifit_motion;

typedef struct {
  const ifit_contact *contact;
  double touch;      /* the position at which compression begins */
  double *forces;    /* out: one for each point; not finite if the law broke down */
  double compliance; /* of the machine: its position is the platen's plus this times the force */
} ifit_imposed_job;

/* Drives jobs that share a law. It allocates nothing, and no result depends on the other jobs. */
void ifit_impose(const ifit_motion *motion, const ifit_imposed_job *jobs, size_t count);

/* What sim/lanes/ provides, once for each instruction set. */
typedef struct {
  void (*impose)(const ifit_motion *motion, const ifit_imposed_job *jobs, size_t count);
} ifit_imposer;

#endif
