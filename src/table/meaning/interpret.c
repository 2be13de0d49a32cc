#include "table/meaning/interpret.h"

#include "table/fields.h"
#include "table/meaning/bodies.h"
#include "table/meaning/branches.h"
#include "table/meaning/convert.h"
#include "table/meaning/filter.h"
#include "table/meaning/guess.h"
#include "table/meaning/names.h"
#include "table/meaning/picks.h"
#include "table/meaning/video.h"
#include "table/messages.h"
#include "table/skips.h"

static bool counts_rows(const ifit_table *table, const ifit_field *field) {
  if (table->rows < 2 || *field->label.unit || (field->values[0] != 0 && field->values[0] != 1))
    return false;
  for (size_t row = 1; row < table->rows; row++)
    if (field->values[row] != field->values[row - 1] + 1)
      return false;
  return true;
}

static const char *why_ignored(const ifit_table *table, ifit_field *field) {
  if (field->settings)
    return "instrument settings";
  if (!ifit_field_is_numeric(field))
    return field->words ? "text" : "empty";
  if (field->label.term.role == IFIT_ROLE_INDEX || counts_rows(table, field))
    return "index";
  field->unknown = true;
  return "meaning unknown";
}

/* Not so if its unit measures nothing that a column can mean, as a gyroscope's does. */
static bool may_be_named(const ifit_field *field) {
  ifit_unit unit;
  bool fits = !ifit_label_parse_unit(field->label.unit, IFIT_PURE, &unit) || unit.volts != 0;
  for (int meaning = 0; meaning < IFIT_COL_COUNT && !fits; meaning++)
    fits = ifit_field_unit_fits(field, meaning);
  return fits;
}

static void warn_of_unknown(ifit_table *table) {
  enum { MOST_NAMED = 6 };
  ifit_text list = {0};
  size_t count = 0, first = 0;
  for (size_t i = 0; i < table->field_count; i++)
    if (table->fields[i].unknown && count++ < MOST_NAMED) {
      first = first || !may_be_named(&table->fields[i]) ? first : i + 1;
      ifit_text_add(&list, count > 1 ? ", " : "");
      ifit_field_mention(table, &table->fields[i], &list);
    }
  if (count > MOST_NAMED)
    ifit_text_printf(&list, " and %zu more", count - MOST_NAMED);
  ifit_text_printf(&list, " %s of unknown meaning and not used", count > 1 ? "are" : "is");
  if (first)
    ifit_text_printf(&list, "; name one with --column NAME=%zu", first);
  table->unknown_warning =
      count > 0 && table->warning_count < IFIT_MOST_WARNINGS ? table->warning_count + 1 : 0;
  if (count > 0)
    ifit_table_warn(table, 0, NULL, "%s%s %s", table->has_header ? "" : "there is no header, so ",
                    count > 1 ? "columns" : "column", ifit_text_view(&list));
  ifit_text_free(&list);
}

void ifit_table_claim(ifit_table *table, size_t number, const char *use) {
  ifit_field *field = &table->fields[number - 1];
  field->claimed = true;
  if (field->meaning == IFIT_ROLE_NONE)
    field->note = use;
  field->unknown = false;
  if (!table->unknown_warning)
    return;
  table->warning_count--;
  for (size_t i = table->unknown_warning - 1; i < table->warning_count; i++)
    table->warnings[i] = table->warnings[i + 1];
  warn_of_unknown(table);
}

static void account_for_fields(ifit_table *table) {
  for (size_t i = 0; i < table->field_count; i++) {
    ifit_field *field = &table->fields[i];
    if (field->meaning == IFIT_ROLE_NONE && !field->note)
      field->note = why_ignored(table, field);
    if (field->unknown && field->fault.line)
      ifit_table_warn(table, field->fault.line, field, "\"%s\" %s", field->fault.text,
                      field->problem);
    if (field->repeated.line && field->meaning >= IFIT_COL_COR &&
        field->meaning <= IFIT_COL_MAX_COMPRESSION)
      ifit_table_warn(table, field->repeated.line, field,
                      "\"%s\" is merged across several rows, and counts as measured in each; if it "
                      "was measured once, unmerge the cells",
                      field->repeated.text);
    if (field->converted && field->missing.line)
      ifit_table_warn(table, field->missing.line, field,
                      "\"%s\" and any cell like it is taken as not measured", field->missing.text);
  }
  warn_of_unknown(table);
}

bool ifit_table_interpret(ifit_table *table, const ifit_table_settings *settings,
                          ifit_time_base time_base, ifit_error *error) {
  if (!ifit_apply_picks(table, settings, error) || !ifit_join_branches(table, settings, error) ||
      !ifit_add_time_base(table, settings, time_base, error))
    return false;
  ifit_assign_by_name(table, settings->expected);
  ifit_choose_video_axis(table);
  ifit_assign_bodies(table, settings->expected);
  ifit_assign_by_guess(table, settings);
  ifit_assign_uncertainties(table);
  if (!ifit_convert_to_si(table, settings, error) || !ifit_filter_rows(table, settings, error))
    return false;
  account_for_fields(table);
  ifit_table_warn_of_skips(table);
  return !table->arena.failed || ifit_no_memory(error);
}
