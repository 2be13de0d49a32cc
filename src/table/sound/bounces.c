#include "table/sound/bounces.h"

#include "table/arrays.h"
#include "table/messages.h"
#include "table/sound/echoes.h"
#include "table/sound/rhythm.h"

#include <math.h>
#include <stdlib.h>

/* A bounce with less energy than this, over what came before, has a blurred onset. */
static const double clear_contrast = 10;

/* In s: the part of the loudest click that its timbre is learnt from. */
static const double timbre_time = 4e-3;

typedef struct {
  ifit_clicks clicks;
  size_t *run;    /* of each click, or 0 if it is no bounce */
  double start;   /* the time from which the clicks' are counted */
  double loudest; /* when the loudest sound begins */
  size_t bounces, blurred, runs, shortest_run;
  size_t rivals;      /* sounds within a run that are as loud as its bounces, and were left out */
  double first_rival; /* its time */
} hearing;

static void take_stock(hearing *h) {
  const ifit_click *clicks = h->clicks.items;
  size_t last = 0, length = 0;
  h->shortest_run = SIZE_MAX;
  for (size_t i = 0; i < h->clicks.count; i++) {
    if (h->run[i] == 0)
      continue;
    const bool continues = h->bounces++ > 0 && h->run[i] == h->run[last];
    for (const ifit_click *c = &clicks[last + 1]; continues && c < &clicks[i]; c++)
      if (ifit_rivals(c, &clicks[last], &clicks[i]) && h->rivals++ == 0)
        h->first_rival = c->time;
    if (!continues && h->runs++ > 0)
      h->shortest_run = length < h->shortest_run ? length : h->shortest_run;
    length = continues ? length + 1 : 1;
    h->blurred += clicks[i].contrast < clear_contrast;
    last = i;
  }
  h->shortest_run = length < h->shortest_run ? length : h->shortest_run;
}

static double loudest_time(const ifit_envelope *envelope) {
  const size_t span = (size_t)ceil(timbre_time / envelope->frame_time);
  const double *total = envelope->total;
  size_t best = 0;
  for (size_t i = 1; i + span <= envelope->frames; i++)
    if (total[i + span] - total[i] > total[best + span] - total[best])
      best = i;
  return (double)best * envelope->frame_time;
}

/* Free the envelope even if this fails. */
static bool play(const ifit_recording *r, ifit_timbre *timbre, ifit_envelope *envelope,
                 ifit_error *error) {
  const bool opened = ifit_envelope_open(envelope, r->rate, r->samples, r->channels, error);
  envelope->timbre = timbre;
  if (opened && r->play(r->context, envelope, error))
    return true;
  ifit_error_prefix(error, "%.300s", r->name);
  return false;
}

static bool pick_bounces(const ifit_envelope *envelope, hearing *h) {
  if (!ifit_find_clicks(envelope, &h->clicks))
    return false;
  ifit_drop_echoes(&h->clicks);
  h->run = calloc(h->clicks.count + 1, sizeof *h->run);
  if (!h->run || !ifit_find_bounces(&h->clicks, h->run))
    return false;
  h->loudest = loudest_time(envelope);
  take_stock(h);
  return true;
}

static bool listen(const ifit_recording *r, ifit_timbre *timbre, hearing *h, ifit_error *error) {
  ifit_envelope envelope;
  *h = (hearing){.start = r->start - (timbre ? timbre->delay : 0)};
  const bool heard =
      play(r, timbre, &envelope, error) && (pick_bounces(&envelope, h) || ifit_no_memory(error));
  ifit_envelope_free(&envelope);
  return heard;
}

static void forget(hearing *h) {
  free(h->run);
  free(h->clicks.items);
}

/* Listens again for the pitches of the loudest click, and keeps the hearing with the longer runs.
 */
static bool listen_closer(const ifit_recording *r, hearing *h, ifit_error *error) {
  ifit_timbre *timbre = malloc(sizeof *timbre);
  if (!timbre)
    return ifit_no_memory(error);
  ifit_timbre_init(timbre, r->rate, h->loudest, h->loudest + timbre_time);
  ifit_envelope unused;
  bool heard = play(r, timbre, &unused, error);
  ifit_envelope_free(&unused);
  ifit_timbre_settle(timbre);
  hearing closer = {0};
  heard = heard && listen(r, timbre, &closer, error);
  if (heard && closer.shortest_run > h->shortest_run) {
    forget(h);
    *h = closer;
  } else {
    forget(&closer);
  }
  free(timbre);
  return heard;
}

static void tell_of_doubts(ifit_table *table, const hearing *h) {
  if (h->shortest_run < IFIT_BOUNCES_BEYOND_DOUBT)
    ifit_table_warn(table, 0, NULL,
                    "only %zu bounces in a row were heard, which is too few to be sure that none "
                    "is an echo; check their times with `impactfit inspect`",
                    h->shortest_run);
  if (h->rivals > 0)
    ifit_table_warn(table, 0, NULL,
                    "sounds as loud as the bounces do not keep their rhythm, and were left out: "
                    "%zu, the first at %.3f s; if those are bounces, the restitution is too low",
                    h->rivals, h->start + h->first_rival);
  if (2 * h->blurred > h->bounces)
    ifit_table_warn(table, 0, NULL,
                    "most bounces are barely louder than the noise or the echoes, which blurs "
                    "their times; record nearer to the body");
}

static ifit_table *tabulate(const hearing *h, const char *name, const ifit_table_settings *settings,
                            ifit_error *error) {
  const ifit_clicks *clicks = &h->clicks;
  if (h->bounces == 0) {
    (void)ifit_reject(error,
                      "%.300s: no bouncing was heard: of its %zu sharp sounds, none follow each "
                      "other at shrinking intervals; record one body from its first bounce, near "
                      "the microphone",
                      name, clicks->count);
    return NULL;
  }
  double *times = malloc(h->bounces * sizeof *times);
  if (!times) {
    (void)ifit_no_memory(error);
    return NULL;
  }
  for (size_t i = 0, row = 0; i < clicks->count; i++)
    if (h->run[i] > 0)
      times[row++] = h->start + clicks->items[i].time;
  const ifit_arrays arrays = {name, 1, h->bounces, (const char *const[]){"time (s)"},
                              (const double *const[]){times}};
  ifit_table *table = ifit_table_of_columns(&arrays, settings, error);
  free(times);
  if (!table)
    return NULL;
  table->heard = true;
  table->fields->note = ifit_arena_printf(
      &table->arena,
      "%zu bounces were heard in %zu run%s; echoes and %zu other sounds are left out", h->bounces,
      h->runs, h->runs == 1 ? "" : "s", clicks->count - h->bounces);
  tell_of_doubts(table, h);
  return table;
}

ifit_table *ifit_table_of_bounces(const ifit_recording *recording,
                                  const ifit_table_settings *settings, ifit_error *error) {
  hearing h;
  const bool heard =
      listen(recording, NULL, &h, error) &&
      (h.shortest_run >= IFIT_BOUNCES_BEYOND_DOUBT || listen_closer(recording, &h, error));
  ifit_table *table = heard ? tabulate(&h, recording->name, settings, error) : NULL;
  forget(&h);
  return table;
}
