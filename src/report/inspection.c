#include "report/inspection.h"

#include "core/escape.h"
#include "report/page.h"
#include "report/record_figure.h"
#include "table/explain.h"

#include <math.h>
#include <string.h>

enum { MOST_PRINTED = 40, MOST_ON_PAGE = 200 };

enum { TIME, DURATION, SPEED, SPEED_CHANGE, PEAK, NUMBER_COUNT };

static const struct {
  const char *words, *unit;
  int digits;
} numbers[NUMBER_COUNT] = {{"time", "s", 6},
                           {"duration", "s", 3},
                           {"speed", "m/s", 3},
                           {"change of speed", "m/s", 3},
                           {"peak", NULL, 3}};

static double number_of(const ifit_event *event, int which) {
  const double values[NUMBER_COUNT] = {event->time, event->duration, event->speed,
                                       event->speed_change, event->peak};
  return values[which];
}

static const char *noun_of(const ifit_survey *survey) {
  return survey->of_cycles ? "cycle" : "impact"; /* not the kind */
}

/* NULL for a peak where the record has none. */
static const char *heading_of(const ifit_survey *survey, int which, ifit_arena *arena) {
  const char *unit = numbers[which].unit ? numbers[which].unit : survey->peak_unit;
  return unit ? ifit_arena_printf(arena, "%s (%s)", numbers[which].words, unit) : NULL;
}

static const char *remark_on(const ifit_event *event, ifit_arena *arena) {
  const char *both =
      event->fitted && event->note ? ifit_arena_printf(arena, "fitted: %s", event->note) : NULL;
  if (event->fitted)
    return both ? both : "fitted";
  return event->note ? event->note : "";
}

static void write_events(const ifit_inspection *inspection, ifit_text *text, ifit_arena *arena) {
  const ifit_survey *survey = inspection->survey;
  int widths[NUMBER_COUNT] = {0};
  ifit_text_printf(text, "%6s", noun_of(survey));
  for (int n = 0; n < NUMBER_COUNT; n++) {
    const char *heading = heading_of(survey, n, arena);
    widths[n] = heading ? (int)fmax(11, (double)strlen(heading)) + 2 : 0;
    ifit_text_printf(text, "%*s", widths[n], heading ? heading : "");
  }
  ifit_text_add(text, "  lines\n");
  for (size_t i = 0; i < survey->count && i < MOST_PRINTED; i++) {
    const ifit_event *event = &survey->events[i];
    ifit_text_printf(text, "%6zu", i + 1);
    for (int n = 0; n < NUMBER_COUNT && widths[n] > 0; n++)
      if (isfinite(number_of(event, n)))
        ifit_text_printf(text, "%*.*g", widths[n], numbers[n].digits, number_of(event, n));
      else
        ifit_text_printf(text, "%*s", widths[n], "-");
    ifit_text_printf(text, "  %zu:%zu%s%s\n", ifit_table_line(inspection->table, event->first_row),
                     ifit_table_line(inspection->table, event->last_row),
                     *remark_on(event, arena) ? "  " : "", remark_on(event, arena));
  }
  if (survey->found > MOST_PRINTED)
    ifit_text_printf(text, "and %zu more; --json lists up to %d\n", survey->found - MOST_PRINTED,
                     IFIT_MOST_EVENTS);
}

void ifit_write_inspection(const ifit_inspection *inspection, ifit_text *text) {
  ifit_arena arena = {0};
  ifit_table_explain(inspection->table, text);
  if (inspection->survey->count > 0)
    write_events(inspection, text, &arena);
  if (inspection->kind && inspection->refusal) {
    ifit_text_add(text, "not ready to fit: ");
    ifit_text_plain(text, inspection->refusal);
    ifit_text_add(text, "\n");
  }
  ifit_text_add(text, inspection->kind ? "kind: " : "kind: none. ");
  ifit_text_plain(text, inspection->kind ? inspection->kind->name : inspection->refusal);
  ifit_text_add(text, "\n");
  text->failed |= arena.failed;
  ifit_arena_free(&arena);
}

static void add_events(ifit_page *page, const ifit_inspection *inspection, ifit_arena *arena) {
  const ifit_survey *survey = inspection->survey;
  const int shown = survey->peak_unit ? NUMBER_COUNT : PEAK;
  const char *headings[NUMBER_COUNT + 3] = {noun_of(survey)};
  for (int n = 0; n < shown; n++)
    headings[n + 1] = heading_of(survey, n, arena);
  headings[shown + 1] = "lines";
  headings[shown + 2] = "remark";
  if (arena->failed)
    return;
  ifit_page_section(page, "The %ss", noun_of(survey));
  ifit_page_table(page, headings, (size_t)shown + 3, "lr");
  for (size_t i = 0; i < survey->count && i < MOST_ON_PAGE; i++) {
    const ifit_event *event = &survey->events[i];
    ifit_page_cell(page, "%zu", i + 1);
    for (int n = 0; n < shown; n++)
      ifit_page_number_cell(page, number_of(event, n), numbers[n].digits);
    ifit_page_cell(page, "%zu:%zu", ifit_table_line(inspection->table, event->first_row),
                   ifit_table_line(inspection->table, event->last_row));
    ifit_page_cell(page, "%s", remark_on(event, arena));
  }
  if (survey->found > MOST_ON_PAGE)
    ifit_page_note(page, "These are the first %d of %zu.", MOST_ON_PAGE, survey->found);
}

/* The command that opens this block tells the page from those of other commands. */
static void add_reading(ifit_page *page, const ifit_inspection *inspection, ifit_arena *arena) {
  ifit_text text = {0};
  ifit_text_add(&text, "impactfit inspect\n\n");
  ifit_table_explain(inspection->table, &text);
  ifit_page_section(page, "How it is read");
  ifit_page_code(page, ifit_text_view(&text));
  arena->failed |= text.failed;
  ifit_text_free(&text);
}

bool ifit_publish_inspection(const ifit_inspection *inspection, const ifit_destination *to,
                             ifit_error *error) {
  ifit_page *page = ifit_page_new(ifit_base_name(ifit_table_name(inspection->table)),
                                  inspection->kind ? inspection->kind->title : "Of no known kind");
  if (!page)
    return ifit_no_memory(error);
  ifit_arena arena = {0};
  if (inspection->refusal)
    ifit_page_warning(page, inspection->refusal, NULL);
  for (size_t i = 0; i < inspection->doubts.count; i++)
    ifit_page_warning(page, inspection->doubts.items[i].message, NULL);
  ifit_page_section(page, "The record");
  ifit_add_record_figures(page, inspection, &arena);
  if (inspection->survey->count > 0)
    add_events(page, inspection, &arena);
  add_reading(page, inspection, &arena);
  const bool written = arena.failed ? ifit_no_memory(error) : ifit_page_write(page, to, error);
  ifit_arena_free(&arena);
  ifit_page_free(page);
  return written;
}
