/* A column's header, taken apart into a name and a unit. */
#ifndef IFIT_TABLE_LABEL_H
#define IFIT_TABLE_LABEL_H

#include "table/vocabulary.h"

enum { IFIT_LABEL_SIZE = 200 };

typedef struct {
  char name[IFIT_LABEL_SIZE], unit[IFIT_KEY_SIZE]; /* the unit may be unknown; "" if none */
  ifit_term term;
} ifit_label;

/* Reads "Load (kN)", "speed in m/s", "force_kN" and the like. */
ifit_label ifit_label_read(const char *header);

/* Copies a cell of a row of units without its brackets into IFIT_KEY_SIZE bytes. Returns whether
 * it looks like a unit. */
bool ifit_label_read_unit(const char *cell, char *unit);

/* As ifit_unit_parse, and forgives a unit in the wrong case, such as MM/S or kn. */
bool ifit_label_parse_unit(const char *text, ifit_dimension hint, ifit_unit *unit);

#endif
