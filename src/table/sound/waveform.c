#include "table/sound/waveform.h"

#include "table/messages.h"
#include "table/sound/bounces.h"

#include <math.h>
#include <string.h>

/* In Hz and rows. A slower or shorter record cannot resolve a click. */
static const double slowest_rate = 400;
enum { FEWEST_SAMPLES = 100 };

/* In s. Times that were rounded to milliseconds still count as evenly spaced. */
static const double coarsest_rounding = 1e-3;

static const char *const words_for_sound[] = {"sound", "audio", "microphone"};

static bool is_called_sound(const ifit_field *field) {
  for (size_t i = 0; i < IFIT_COUNT(words_for_sound); i++)
    if (strcasestr(field->header, words_for_sound[i]))
      return true;
  return false;
}

/* Samples a second, or 0 if the times are not evenly spaced. */
static double sampling_rate(const double *time, size_t rows) {
  const double step = (time[rows - 1] - time[0]) / (double)(rows - 1);
  for (size_t i = 0; i < rows; i++)
    if (!(fabs(time[i] - time[0] - step * (double)i) <= fmax(step, coarsest_rounding)))
      return 0;
  return step > 0 && isfinite(1 / step) ? 1 / step : 0;
}

/* The columns that are called sound or, if none is and `any` is set, all that hold measurements. */
static int list_channels(const ifit_table *table, bool any, const ifit_field **channels) {
  int count = 0;
  for (int pass = 0; pass <= any && count == 0; pass++)
    for (const ifit_field *f = table->fields; f < table->fields + table->field_count; f++)
      if (f->values && f->meaning != IFIT_COL_TIME && count < IFIT_MOST_CHANNELS &&
          (pass == 0 ? is_called_sound(f) : f->unknown || f->meaning != IFIT_ROLE_NONE))
        channels[count++] = f;
  return count;
}

/* Beside a measurement that another kind fits, sound is only one more column. */
static bool has_only_sound(const ifit_table *table) {
  for (const ifit_field *f = table->fields; f < table->fields + table->field_count; f++)
    if (f->meaning != IFIT_COL_TIME && f->meaning != IFIT_ROLE_NONE)
      return false;
  return true;
}

typedef struct {
  const ifit_field *const *channels;
  size_t rows;
} waveform;

/* An empty cell repeats the sample before it. */
static bool play(void *context, ifit_envelope *envelope, ifit_error *error) {
  (void)error;
  const waveform *w = context;
  double samples[IFIT_MOST_CHANNELS] = {0};
  for (size_t row = 0; row < w->rows; row++) {
    for (int c = 0; c < envelope->channels; c++)
      samples[c] = isnan(w->channels[c]->values[row]) ? samples[c] : w->channels[c]->values[row];
    ifit_envelope_add(envelope, samples);
  }
  return true;
}

static ifit_table *hear(const ifit_table *table, const ifit_field *const *channels, int count,
                        double start, double rate, ifit_error *error) {
  for (int c = 0; c < count; c++)
    if (!ifit_field_check(table, channels[c], error))
      return NULL;
  waveform w = {channels, table->rows};
  const ifit_recording recording = {table->name, start, rate, table->rows, count, play, &w};
  return ifit_table_of_bounces(&recording, &(ifit_table_settings){0}, error);
}

ifit_table *ifit_hear_waveform(ifit_table *table, const ifit_table_settings *settings,
                               ifit_error *error) {
  const bool asked = settings->expected && settings->expected->time_alone;
  const double *time = NULL;
  if (!table || table->rows < FEWEST_SAMPLES ||
      !(asked || (!settings->expected && has_only_sound(table))) ||
      !ifit_table_get(table, IFIT_COL_TIME, &time, NULL) || !time)
    return table;
  const ifit_field *channels[IFIT_MOST_CHANNELS];
  const int count = list_channels(table, asked, channels);
  const double rate = count > 0 ? sampling_rate(time, table->rows) : 0;
  if (rate < slowest_rate)
    return table;
  const size_t chosen = settings->file.channel.number;
  ifit_table *bounces = NULL;
  if (chosen > (size_t)count)
    (void)ifit_table_reject(table, 0, NULL, error, "--channel %zu: it has only %d", chosen, count);
  else
    bounces = hear(table, chosen ? channels + chosen - 1 : channels, chosen ? 1 : count, time[0],
                   rate, error);
  for (size_t i = 0; bounces && i < table->warning_count; i++)
    if (bounces->warning_count < IFIT_MOST_WARNINGS)
      bounces->warnings[bounces->warning_count++] =
          ifit_arena_printf(&bounces->arena, "%s", table->warnings[i]);
  ifit_table_free(table);
  return bounces;
}
