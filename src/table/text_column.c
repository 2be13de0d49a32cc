#include "table/text_column.h"

#include "table/cell.h"
#include "table/messages.h"
#include "table/storage.h"

#include <string.h>

/* Memory has no dialect to settle a comma, and its units stand in the headers. */
static ifit_parsed_cell read_cell(const char *text) {
  ifit_parsed_cell cell = ifit_cell_read(&(ifit_cell){text, strlen(text)}, '.', NULL);
  if (cell.kind == IFIT_CELL_NOT_FINITE ||
      (cell.kind == IFIT_CELL_NUMBER && (cell.unit || strchr(text, ','))))
    cell.kind = IFIT_CELL_WORD;
  return cell;
}

bool ifit_fill_text_column(ifit_table *table, ifit_field *field, const char *const *texts,
                           ifit_error *error) {
  for (size_t row = 0; row < table->rows; row++) {
    const char *text = texts[row] ? texts[row] : "";
    const ifit_parsed_cell cell = read_cell(text);
    if (cell.kind == IFIT_CELL_NUMBER) {
      if (!field->values && !ifit_field_allocate(table, field, error))
        return false;
      field->values[row] = cell.value;
      field->numbers++;
    } else if (cell.kind == IFIT_CELL_WORD) {
      field->words++;
      ifit_field_note_fault(table, field, row + 1, text,
                            "is not a plain number; correct it or empty the cell");
    }
    if (*text && (cell.kind == IFIT_CELL_WORD || field->keeps_text))
      ifit_words_note(&field->groups, row, text, &table->arena);
  }
  return !table->arena.failed || ifit_no_memory(error);
}
