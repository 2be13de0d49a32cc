#include "report/record_figure.h"

#include "table/assumed.h"
#include "table/fields.h"

#include <math.h>

enum {
  MOST_NAMED = 6,    /* events with a colour and an entry of their own */
  MOST_MARKED = 60,  /* the others beyond these would only hide the record */
  FEWEST_BESIDE = 8, /* rows on either side of a close view */
  DENSE = 150,       /* rows, from which single points are not marked */
};

typedef struct {
  ifit_axis axis;
  const double *values;
} quantity;

typedef struct {
  const ifit_survey *survey;
  bool is_record; /* its rows follow one another, so lines join them */
  quantity x, y[IFIT_MOST_PANELS];
  int panels;
  ifit_arena *arena;
} drawing;

static quantity quantity_of(const ifit_table *table, const ifit_field *field, ifit_arena *arena) {
  if (!field->converted)
    return (quantity){{ifit_arena_printf(arena, "column %zu", ifit_field_number(table, field))},
                      field->values};
  const ifit_column column = (ifit_column)field->meaning;
  const char *name = ifit_column_name(column);
  if (ifit_is_in_pixels(table, column))
    return (quantity){{ifit_arena_printf(arena, "%s in pixels", name)}, field->values};
  if (ifit_field_unit_assumed(field))
    name = ifit_arena_printf(arena, "%s, unit assumed", name);
  return (quantity){{name, ifit_column_unit(column)}, field->values};
}

/* The step from each row's value to the next one's. */
static const double *steps_of(const double *values, size_t rows, ifit_arena *arena) {
  double *steps = IFIT_NEW(arena, double, rows);
  for (size_t row = 0; steps && row < rows; row++)
    steps[row] = row + 1 < rows ? values[row + 1] - values[row] : NAN;
  return steps;
}

static const ifit_field *abscissa_of(const ifit_table *table) {
  static const int meanings[] = {IFIT_COL_TIME, IFIT_COL_DISPLACEMENT, IFIT_COL_SPEED,
                                 IFIT_COL_DROP_HEIGHT};
  for (size_t i = 0; i < IFIT_COUNT(meanings); i++) {
    const ifit_field *field = ifit_table_field(table, meanings[i]);
    if (field && field->values)
      return field;
  }
  for (size_t i = 0; i < table->field_count; i++)
    if (ifit_field_is_numeric(&table->fields[i]))
      return &table->fields[i];
  return NULL;
}

/* Columns of no settled meaning are drawn where there is nothing else, to help in naming them. */
static bool choose_quantities(drawing *d, const ifit_table *table) {
  const ifit_field *x = abscissa_of(table), *const end = table->fields + table->field_count;
  if (!x)
    return false;
  d->x = quantity_of(table, x, d->arena);
  d->is_record = x->meaning != IFIT_COL_SPEED && x->meaning != IFIT_COL_DROP_HEIGHT;
  for (const ifit_field *f = table->fields; f < end && d->panels < IFIT_MOST_PANELS; f++)
    if (f != x && f->converted && !ifit_column_is_sd(f->meaning))
      d->y[d->panels++] = quantity_of(table, f, d->arena);
  const bool is_bare = d->panels == 0 && d->survey->count == 0;
  for (const ifit_field *f = table->fields; is_bare && f < end && d->panels < IFIT_MOST_PANELS; f++)
    if (f != x && f->values && (f->unknown || f->meaning != IFIT_ROLE_NONE))
      d->y[d->panels++] = quantity_of(table, f, d->arena);
  if (d->panels == 0) {
    d->y[d->panels++] = (quantity){{"interval to the next", d->x.axis.unit, .with_zero = true},
                                   steps_of(x->values, table->rows, d->arena)};
    d->is_record = false;
  }
  return !d->arena->failed;
}

static ifit_series rows_of(const drawing *d, int panel, size_t first, size_t end) {
  const ifit_mark joined = end - first < DENSE ? IFIT_JOINED_POINTS : IFIT_LINE;
  return (ifit_series){d->is_record ? joined : IFIT_POINTS,
                       .panel = panel,
                       .count = end - first,
                       .x = d->x.values + first,
                       .y = d->y[panel].values + first,
                       .dash = IFIT_SOLID,
                       .unlisted = panel > 0};
}

/* A few events each have a colour. Of many, those that are fitted share one. */
static ifit_series mark_of(const drawing *d, size_t index, int panel) {
  const ifit_event *event = &d->survey->events[index];
  const char *noun = d->survey->of_cycles ? "cycle" : "impact"; /* not the kind */
  ifit_series mark = rows_of(d, panel, event->first_row, event->last_row + 1);
  if (d->survey->count > MOST_NAMED) {
    mark.style = event->fitted ? 1 : 2;
    mark.label = ifit_arena_printf(d->arena, "%ss, %sfitted", noun, event->fitted ? "" : "not ");
  } else {
    mark.style = (int)index + 1;
    mark.label =
        ifit_arena_printf(d->arena, "%s %zu%s", noun, index + 1, event->fitted ? ", fitted" : "");
  }
  return mark;
}

static void draw(ifit_page *page, const drawing *d, ifit_figure figure, size_t first, size_t end) {
  ifit_series *series = IFIT_NEW(d->arena, ifit_series, (size_t)d->panels * (MOST_MARKED + 1));
  if (!series)
    return;
  for (int panel = 0; panel < d->panels; panel++) {
    figure.y[panel] = d->y[panel].axis;
    ifit_series *record = &series[figure.count++];
    *record = rows_of(d, panel, first, end);
    record->label = "record";
    record->style = d->survey->count > 0 ? IFIT_GREY : IFIT_INK;
    record->thin = true;
    for (size_t i = 0, marked = 0; i < d->survey->count && marked < MOST_MARKED; i++)
      if (d->survey->events[i].first_row >= first && d->survey->events[i].last_row < end) {
        series[figure.count++] = mark_of(d, i, panel);
        marked++;
      }
  }
  figure.width = IFIT_FULL_WIDTH;
  figure.x = d->x.axis;
  figure.series = series;
  if (!d->arena->failed)
    ifit_page_figure(page, &figure);
}

void ifit_add_record_figures(ifit_page *page, const ifit_inspection *inspection,
                             ifit_arena *arena) {
  const ifit_survey *survey = inspection->survey;
  const size_t rows = ifit_table_rows(inspection->table);
  drawing d = {survey, .arena = arena};
  if (!choose_quantities(&d, inspection->table))
    return;
  const char *caption =
      survey->count > MOST_MARKED
          ? ifit_arena_printf(arena, "The record, with the first %d of its %zu marked.",
                              MOST_MARKED, survey->found)
          : "The record as it is read.";
  draw(page, &d, (ifit_figure){"record", caption}, 0, rows);
  size_t index = 0;
  while (index < survey->count && !survey->events[index].fitted)
    index++;
  index = index < survey->count ? index : 0;
  const ifit_event *event = &survey->events[index];
  const size_t beside = FEWEST_BESIDE + event->last_row - event->first_row;
  const size_t first = event->first_row > beside ? event->first_row - beside : 0;
  const size_t end = event->last_row + beside < rows ? event->last_row + beside + 1 : rows;
  if (survey->count > 0 && d.is_record && 2 * (end - first) < rows)
    draw(page, &d,
         (ifit_figure){"close", ifit_arena_printf(arena, "A close view of number %zu.", index + 1)},
         first, end);
}
