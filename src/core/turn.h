/* A turn at changing a folder. While it lasts, no other thread or process has a turn there, and a
 * request to end the process waits. */
#ifndef IFIT_CORE_TURN_H
#define IFIT_CORE_TURN_H

#include "core/error.h"

typedef struct {
  int descriptor;
} ifit_turn;

/* Waits for the turn. End it only if this succeeds. */
bool ifit_turn_take(ifit_turn *turn, const char *folder, ifit_error *error);

void ifit_turn_end(ifit_turn *turn);

#endif
