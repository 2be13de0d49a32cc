/* Checks a JSON document against a schema while it copies the values into structs. */
#ifndef IFIT_IO_SCHEMA_READ_H
#define IFIT_IO_SCHEMA_READ_H

#include "io/schema.h"

/* Where and why a document departs from its schema, as in "experiments[0].mass is missing". */
typedef struct {
  ifit_text fault;      /* that made reading fail; empty if memory ran out */
  ifit_text incomplete; /* the first key that a whole document would have; or empty */
} ifit_schema_faults;

/* Fills the zeroed struct `value` from `arena`. Unknown keys pass. An absent number is NaN, an
 * absent text is "" unless it is nullable, and an absent list that a whole document has is as long
 * as it should be. Free both texts afterwards. */
bool ifit_schema_read(const ifit_rule *rule, json_t *json, void *value, ifit_arena *arena,
                      ifit_schema_faults *faults);

#endif
