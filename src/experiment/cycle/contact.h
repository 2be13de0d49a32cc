/* Which samples of a record show the contact. The rest is free travel, or a wait without force. */
#ifndef IFIT_EXPERIMENT_CYCLE_CONTACT_H
#define IFIT_EXPERIMENT_CYCLE_CONTACT_H

#include "experiment/cycle/cycle.h"

/* Fills in the record's `local_force` and `quiet`, for a contact that begins at `touch`. */
void ifit_cycle_measure_noise(cycle_record *record, double touch);

/* Sets `in_contact` for the samples from the position `edge` on, and for those short of it in which
 * the specimen still holds on to the machine. */
void ifit_cycle_mark_contact(cycle_record *record, double edge);

/* Clears it where the machine stands still and free of force. */
void ifit_cycle_unmark_waits(cycle_record *record);

/* Clears it for a sample at the very moment when the speed jumps. A damper's force jumps with it,
 * so that sample could read anything in between. */
void ifit_cycle_unmark_corners(cycle_record *record);

#endif
