#include "table/sound/bounces.h"
#include "table/sound/echoes.h"

#include "table/arrays.h"
#include "table/messages.h"
#include "table/sound/rhythm.h"

#include <math.h>
#include <stdlib.h>

/* A bounce with less energy than this, over what came before, has a blurred onset. */
static const double clear_contrast = 10;

typedef struct {
  size_t bounces, blurred, runs, shortest_run;
  size_t rivals;      /* sounds within a run that are as loud as its bounces, and were left out */
  double first_rival; /* its time */
} hearing;

static hearing take_stock(const ifit_clicks *clicks, const size_t *run) {
  hearing h = {.shortest_run = SIZE_MAX};
  size_t last = 0, length = 0;
  for (size_t i = 0; i < clicks->count; i++) {
    if (run[i] == 0)
      continue;
    const bool continues = h.bounces++ > 0 && run[i] == run[last];
    for (const ifit_click *c = &clicks->items[last + 1]; continues && c < &clicks->items[i]; c++)
      if (ifit_rivals(c, &clicks->items[last], &clicks->items[i]) && h.rivals++ == 0)
        h.first_rival = c->time;
    if (!continues && h.runs++ > 0)
      h.shortest_run = length < h.shortest_run ? length : h.shortest_run;
    length = continues ? length + 1 : 1;
    h.blurred += clicks->items[i].contrast < clear_contrast;
    last = i;
  }
  h.shortest_run = length < h.shortest_run ? length : h.shortest_run;
  return h;
}

static void tell_of_doubts(ifit_table *table, const hearing *h, double start) {
  if (h->shortest_run < IFIT_BOUNCES_BEYOND_DOUBT)
    ifit_table_warn(table, 0, NULL,
                    "only %zu bounces in a row were heard, which is too few to be sure that none "
                    "is an echo; check their times with `impactfit inspect`",
                    h->shortest_run);
  if (h->rivals > 0)
    ifit_table_warn(table, 0, NULL,
                    "sounds as loud as the bounces do not keep their rhythm, and were left out: "
                    "%zu, the first at %.3f s; if those are bounces, the restitution is too low",
                    h->rivals, start + h->first_rival);
  if (2 * h->blurred > h->bounces)
    ifit_table_warn(table, 0, NULL,
                    "most bounces are barely louder than the noise or the echoes, which blurs "
                    "their times; record nearer to the body");
}

static ifit_table *tabulate(const ifit_clicks *clicks, const size_t *run, double start,
                            const char *name, const ifit_table_settings *settings,
                            ifit_error *error) {
  const hearing h = take_stock(clicks, run);
  if (h.bounces == 0) {
    (void)ifit_reject(error,
                      "%.300s: no bouncing was heard: of its %zu sharp sounds, none follow each "
                      "other at shrinking intervals; record one body from its first bounce, near "
                      "the microphone",
                      name, clicks->count);
    return NULL;
  }
  double *times = malloc(h.bounces * sizeof *times);
  if (!times) {
    (void)ifit_no_memory(error);
    return NULL;
  }
  for (size_t i = 0, row = 0; i < clicks->count; i++)
    if (run[i] > 0)
      times[row++] = start + clicks->items[i].time;
  const ifit_arrays arrays = {name, 1, h.bounces, (const char *const[]){"time (s)"},
                              (const double *const[]){times}};
  ifit_table *table = ifit_table_of_columns(&arrays, settings, error);
  free(times);
  if (!table)
    return NULL;
  table->heard = true;
  table->fields->note = ifit_arena_printf(
      &table->arena,
      "%zu bounces were heard in %zu run%s; echoes and %zu other sounds are left out", h.bounces,
      h.runs, h.runs == 1 ? "" : "s", clicks->count - h.bounces);
  tell_of_doubts(table, &h, start);
  return table;
}

ifit_table *ifit_table_of_bounces(const ifit_envelope *envelope, double start, const char *name,
                                  const ifit_table_settings *settings, ifit_error *error) {
  ifit_clicks clicks;
  size_t *run = ifit_find_clicks(envelope, &clicks) ? calloc(clicks.count + 1, sizeof *run) : NULL;
  ifit_table *table = NULL;
  ifit_drop_echoes(&clicks);
  if (run && ifit_find_bounces(&clicks, run))
    table = tabulate(&clicks, run, start, name, settings, error);
  else
    (void)ifit_no_memory(error);
  free(run);
  free(clicks.items);
  return table;
}
