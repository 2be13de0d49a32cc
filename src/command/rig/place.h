/* Where the parameter map keeps the numbers of a rig. */
#ifndef IFIT_COMMAND_RIG_PLACE_H
#define IFIT_COMMAND_RIG_PLACE_H

#include "model/map.h"

/* NULL unless the quantity is one of the experiment's unknowns. */
static inline const ifit_place *ifit_rig_place(const ifit_map_entry *entry, ifit_rig_quantity q) {
  const ifit_record_rig *rig = &entry->experiment->rig;
  for (int r = 0; r < rig->unknown_count; r++)
    if (rig->unknowns[r] == q)
      return &entry->places[entry->experiment->unknown_count - rig->unknown_count + r];
  return NULL;
}

#endif
