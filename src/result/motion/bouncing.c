#include "result/motion/bouncing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

double ifit_rest_time(const ifit_drop *drop) {
  return drop->ending == IFIT_DROP_AT_REST ? drop->touches[drop->count - 1].touch_down : NAN;
}

size_t ifit_bouncing_runs(const ifit_bouncing *bouncing) {
  return bouncing->grid.run_count;
}

double ifit_bouncing_value(const ifit_bouncing *bouncing, size_t run, const char *name) {
  if (run >= bouncing->grid.run_count)
    return NAN;
  const ifit_drop *drop = &bouncing->drops[run];
  if (strcmp(name, "bounces") == 0)
    return (double)ifit_drop_bounces(drop);
  if (strcmp(name, "contacts") == 0)
    return (double)drop->count;
  if (strcmp(name, "rest_time") == 0 && drop->ending == IFIT_DROP_AT_REST)
    return ifit_rest_time(drop);
  for (size_t i = 0; i < bouncing->grid.sweep_count; i++)
    if (strcmp(name, bouncing->grid.sweeps[i].name) == 0)
      return ifit_swept_value(&bouncing->grid.sweeps[i], run);
  return NAN;
}

bool ifit_bouncing_contact(const ifit_bouncing *bouncing, size_t run, size_t index,
                           ifit_bounce_contact *contact) {
  if (run >= bouncing->grid.run_count || index >= bouncing->drops[run].count)
    return false;
  const ifit_touch *touch = &bouncing->drops[run].touches[index];
  *contact = (ifit_bounce_contact){touch->touch_down, NAN, NAN};
  if (ifit_touch_bounces(touch)) {
    contact->lift_off = touch->touch_down + touch->duration;
    contact->apex = touch->apex;
  }
  return true;
}

bool ifit_bouncing_finished(const ifit_bouncing *bouncing) {
  return !bouncing->common.unfinished;
}

const char *ifit_bouncing_folder(const ifit_bouncing *bouncing) {
  return bouncing->common.folder;
}

void ifit_bouncing_free(ifit_bouncing *bouncing) {
  if (!bouncing)
    return;
  for (size_t run = 0; bouncing->drops && run < bouncing->grid.run_count; run++)
    ifit_drop_free(&bouncing->drops[run]);
  ifit_arena_free(&bouncing->common.arena);
  free(bouncing);
}
