#include "table/meaning/sum.h"

#include "table/fields.h"
#include "table/messages.h"
#include "table/table.h"

#include <math.h>
#include <string.h>

/* The size of the term's unit in that of the total; NaN if they do not agree. */
static double ratio_of_units(const ifit_field *total, const ifit_field *term) {
  if (strcmp(total->label.unit, term->label.unit) == 0)
    return 1;
  const ifit_dimension hint = ifit_role_dimension(total->meaning);
  ifit_unit to, from;
  const bool agree = *total->label.unit && *term->label.unit &&
                     ifit_label_parse_unit(total->label.unit, hint, &to) &&
                     ifit_label_parse_unit(term->label.unit, hint, &from) &&
                     ifit_dimension_equal(to.dimension, from.dimension) && to.volts == from.volts;
  return agree ? from.factor / to.factor : NAN;
}

bool ifit_add_field(ifit_table *table, ifit_field *total, ifit_field *term, const char *origin,
                    ifit_error *error) {
  if (!ifit_field_check(table, total, error) || !ifit_field_check(table, term, error))
    return false;
  const size_t number = ifit_field_number(table, total);
  const double ratio = ratio_of_units(total, term);
  if (isnan(ratio))
    return ifit_table_reject(table, 0, term, error,
                             "%s: its unit, \"%s\", cannot be added to \"%s\" of column %zu; give "
                             "each its unit in the header, or one for all after the sum",
                             origin, term->label.unit, total->label.unit, number);
  for (size_t row = 0; row < table->rows; row++) {
    total->values[row] += ifit_unit_apply(term->values[row], ratio);
    if (isinf(total->values[row]))
      return ifit_table_reject(table, ifit_table_line(table, row), term, error,
                               "%s: the sum is too large", origin);
  }
  total->missing = total->missing.line ? total->missing : term->missing;
  total->note = "picked; the sum of several columns";
  term->note = ifit_arena_printf(&table->arena, "added to column %zu", number);
  term->picked = term->claimed = true;
  return true;
}
