/* The machine's frame, which is a spring in series with the specimen. It gives by e = C F, so the
 * platen is at d - e, and each move solves g(e) = C F(d - e, d' - e') - e = 0. */
#ifndef IFIT_SIM_LANES_IMPOSED_FRAME_H
#define IFIT_SIM_LANES_IMPOSED_FRAME_H

#include "sim/lanes/imposed_platen.h"

#define move_with_frame WIDE_NAME(ifit_move_with_frame)

/* One guess at how far the frame gives: e, the force that the platen then feels, and g(e). */
typedef struct {
  ifit_row give, force, miss;
} trial;

/* The search for the root in one move. */
typedef struct {
  trial old, last;
  ifit_row old_next[IFIT_MAX_STATES]; /* the states that `old` leads to */
  ifit_row low, high;
  wide_mask open[PACKS];
} search;

typedef struct {
  bool gives;          /* in some lane */
  ifit_row compliance; /* C */
  ifit_row give, gain; /* e, and its growth in the last move */
  ifit_row peak_give;  /* about the largest e */
  ifit_row resistance; /* -dg/de in the last move */
  search search;
} frame;

/* As `try_move`, where `rigid` is the platen in a frame that does not give. It updates the frame.
 */
void move_with_frame(press *m, frame *f, const ifit_move *move, const platen *rigid,
                     ifit_row *force);

#endif
