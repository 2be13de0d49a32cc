/* The contacts, counts and trajectories of `bounce`, as CSV and as JSON. */
#ifndef IFIT_IO_MOTION_BOUNCE_TABLES_H
#define IFIT_IO_MOTION_BOUNCE_TABLES_H

#include "result/motion/bouncing.h"

void ifit_write_contacts_csv(ifit_text *text, const ifit_bouncing *bouncing);
void ifit_write_bounce_counts_csv(ifit_text *text, const ifit_bouncing *bouncing);

/* Both the contacts and the counts. */
void ifit_write_bounces_json(ifit_text *text, const ifit_bouncing *bouncing);

/* These take one trajectory for each run. */
void ifit_write_trajectories_csv(ifit_text *text, const ifit_bouncing *bouncing,
                                 const ifit_trajectory *trajectories);
void ifit_write_trajectories_json(ifit_text *text, const ifit_bouncing *bouncing,
                                  const ifit_trajectory *trajectories);

#endif
