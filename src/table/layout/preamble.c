#include "table/layout/preamble.h"

#include "core/words.h"
#include "table/cell.h"
#include "table/fields.h"
#include "table/label.h"
#include "table/row.h"
#include "table/vocabulary.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef enum { STEP, RATE, START, SIGNAL_UNIT, TIME_UNIT, UNITS_REMARK, NO_FACT } fact;

static const char *const fact_names[NO_FACT] = {
    [STEP] =
        ("deltax deltat dt increment xincrement timeincrement timestep sampleinterval "
         "samplinginterval sampleperiod samplingperiod abtastintervall tinterval scaninterval"),
    [RATE] = ("samplerate samplingrate samplefrequency samplingfrequency fs abtastrate scanrate "
              "acquisitionrate"),
    [START] = "x0 t0 start starttime xorigin xstart tstart timeoffirstsample",
    [SIGNAL_UNIT] = "yunitlabel verticalunits yunit yunits",
    [TIME_UNIT] = "horizontalunits xunit xunits",
    [UNITS_REMARK] =
        ("unit units einheit einheiten engineeringunit engineeringunits engunit engunits "
         "eu channelunit channelunits physicalunit unite unites unita unidad unidades"),
};

/* A name with its value, from "name,value,unit" or "name = value unit". */
typedef struct {
  fact what;
  ifit_label name;
  ifit_cell value;
  const char *unit;
  size_t line;
} entry;

static fact fact_named(const ifit_label *name) {
  char key[IFIT_KEY_SIZE];
  ifit_squash(name->name, strlen(name->name), key);
  int what = 0;
  while (what < NO_FACT && !ifit_word_in(fact_names[what], key, strlen(key)))
    what++;
  return (fact)what;
}

static void set_name(entry *e, const char *text, size_t length) {
  char name[IFIT_KEY_SIZE];
  snprintf(name, sizeof name, "%.*s", (int)(length < sizeof name ? length : sizeof name), text);
  e->name = ifit_label_read(name);
  e->what = fact_named(&e->name);
}

/* `line` is the cells joined by spaces, since the file's delimiter may have cut the entry up. */
static entry read_entry(const ifit_record *record, const char *line) {
  const size_t first = ifit_record_first_filled(record), sign = strcspn(line, ":=");
  entry e = {.line = record->line, .unit = ifit_record_text(record, first + 2)};
  set_name(&e, record->cells[first].text, record->cells[first].length);
  if (e.what != NO_FACT && first + 1 < record->count &&
      !strchr(":=", *record->cells[first + 1].text)) {
    e.value = record->cells[first + 1];
    return e;
  }
  set_name(&e, line, sign);
  const char *value = line + sign + strspn(line + sign, ":= ");
  e.value = (ifit_cell){.text = value, .length = strlen(value)};
  e.unit = "";
  return e;
}

/* The value in SI, or NaN if it is none or in doubt. */
static double quantity_of(const ifit_reader *reader, const entry *e, ifit_dimension dimension) {
  const ifit_parsed_cell parsed = ifit_cell_read(&e->value, reader->decimal, NULL);
  char text[IFIT_KEY_SIZE];
  if (parsed.kind != IFIT_CELL_NUMBER || (parsed.doubtful && parsed.mark == ','))
    return NAN;
  if (parsed.unit)
    snprintf(text, sizeof text, "%.*s", (int)parsed.unit_length, parsed.unit);
  else
    snprintf(text, sizeof text, "%s",
             *e->name.unit || ifit_is_digit(*e->unit) ? e->name.unit : e->unit);
  ifit_unit unit = {1, dimension, 0};
  if (*text &&
      !(ifit_label_parse_unit(text, dimension, &unit) && ifit_unit_measures(&unit, dimension)))
    return NAN;
  return ifit_unit_apply(parsed.value, unit.factor);
}

static void take_time_fact(ifit_reader *reader, const entry *e) {
  const double value = quantity_of(reader, e, e->what == RATE ? IFIT_SAMPLING_RATE : IFIT_TIME);
  if (e->what == START && isfinite(value)) {
    reader->time_base.start = value;
  } else if (e->what != START && isnormal(value) && value > 0) {
    reader->time_base.step = e->what == RATE ? 1 / value : value;
    reader->time_base.line = e->line;
  }
}

/* Sets a column's unit, unless its header gives one that is no worse. */
static void give_unit(ifit_table *table, size_t column, const char *text) {
  ifit_unit unit;
  if (column >= table->field_count || !*text)
    return;
  ifit_label *label = &table->fields[column].label;
  if (!*label->unit || (!ifit_label_parse_unit(label->unit, IFIT_PURE, &unit) &&
                        ifit_label_parse_unit(text, IFIT_PURE, &unit)))
    snprintf(label->unit, sizeof label->unit, "%s", text);
}

/* Some oscilloscopes list their settings to the left of a time and a signal without a header. */
static void take_side_unit(ifit_reader *reader, const entry *e) {
  ifit_table *table = reader->table;
  const bool *body = reader->layout.body;
  size_t time = 0;
  while (!body[time])
    time++;
  if (table->has_header || time < 2 || time + 1 >= table->field_count || !body[time + 1])
    return;
  for (size_t i = 0; i < time; i++)
    table->fields[i].settings = true;
  give_unit(table, time + (e->what == SIGNAL_UNIT), e->value.text);
}

/* Whether the cells from `first` on, moved left by `shift`, are units of the columns below. */
static bool lists_units(const ifit_table *table, const ifit_record *record, size_t first,
                        size_t shift) {
  size_t units = 0;
  for (size_t i = first; i < ifit_record_extent(record); i++) {
    ifit_field trial = {.label = table->fields[i - shift].label};
    ifit_unit unit;
    ifit_label_read_unit(record->cells[i].text, trial.label.unit);
    if (!*trial.label.unit || !ifit_label_parse_unit(trial.label.unit, IFIT_PURE, &unit))
      continue;
    if (ifit_term_known(&trial.label.term) && unit.volts == 0 &&
        !ifit_field_unit_fits(&trial, trial.label.term.role))
      return false;
    units++;
  }
  return units > 0;
}

/* A row of the preamble that lines up with the columns gives each its unit. Its name stands in
 * place of the first column's, or before it. */
static void take_units(ifit_reader *reader, const ifit_record *record, const entry *e) {
  ifit_table *table = reader->table;
  const size_t first = ifit_record_first_filled(record) + 1, extent = ifit_record_extent(record);
  size_t width = table->field_count;
  while (width > 0 && !table->fields[width - 1].body && !*table->fields[width - 1].header)
    width--;
  const size_t shift = extent == width + 1;
  const bool lined_up = extent > first && extent >= reader->layout.body_count &&
                        (extent <= width + 1 || e->what == SIGNAL_UNIT) && !record->comment &&
                        e->value.text == record->cells[first].text;
  const bool taken =
      lined_up && (e->what == SIGNAL_UNIT || lists_units(table, record, first, shift));
  for (size_t i = first; taken && i < extent; i++) {
    char unit[IFIT_KEY_SIZE];
    ifit_label_read_unit(record->cells[i].text, unit);
    give_unit(table, i - (e->what == SIGNAL_UNIT ? 0 : shift), unit);
  }
  if (!taken || (e->what != SIGNAL_UNIT && table->fields[0].label.term.role != IFIT_COL_TIME))
    reader->units_remark = record->line;
}

static void read_record(ifit_reader *reader, const ifit_record *record, bool beside_data) {
  ifit_text line = {0};
  for (size_t i = 0; i < ifit_record_extent(record) && line.length < IFIT_LABEL_SIZE; i++)
    ifit_text_join(&line, " ", record->cells[i].text);
  const entry e = read_entry(record, ifit_text_view(&line));
  if (beside_data && (e.what == SIGNAL_UNIT || e.what == TIME_UNIT))
    take_side_unit(reader, &e);
  else if (!beside_data && e.what <= START)
    take_time_fact(reader, &e);
  else if (!beside_data && e.what != NO_FACT)
    take_units(reader, record, &e);
  ifit_text_free(&line);
}

/* Others head two empty columns Start and Increment, with the values in the row of units. */
static void read_header_facts(ifit_reader *reader) {
  const ifit_record *units = reader->layout.units;
  for (size_t i = 0; units && i < units->count; i++) {
    ifit_field *field = &reader->table->fields[i];
    const entry e = {fact_named(&field->label), field->label, units->cells[i], "", units->line};
    if (!field->body && e.what <= START) {
      take_time_fact(reader, &e);
      field->settings = true;
    }
  }
}

bool ifit_take_time_scalar(ifit_time_base *base, const char *name, double value) {
  const ifit_label label = ifit_label_read(name);
  const fact what = fact_named(&label);
  if (what == START && isfinite(value))
    base->start = value;
  else if (what < START && isnormal(value) && value > 0)
    base->step = what == RATE ? 1 / value : value;
  else
    return false;
  return true;
}

void ifit_read_preamble(ifit_reader *reader) {
  enum { MOST_SIDE_ROWS = 40 }; /* of settings beside the data */
  const ifit_layout *layout = &reader->layout;
  for (size_t i = 0; i < reader->head_count && i < layout->first_row + MOST_SIDE_ROWS; i++) {
    const ifit_record *record = &reader->head[i];
    const bool beside_data = i >= layout->first_row;
    if (record != layout->names && record != layout->units && !(beside_data && layout->body[0]))
      read_record(reader, record, beside_data);
  }
  read_header_facts(reader);
}
