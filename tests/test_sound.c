/* Bounce times from sound. All recordings here but the last are simulated. */
#include "support/fitting.h"
#include "support/sound_record.h"
#include "table/read.h"

#include <gsl/gsl_rng.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CASE "'" IFIT_SOURCE_DIR "/tests/cases/files/sound.csv'"

static const double *times_of(const ifit_table *table) {
  const double *times = NULL;
  require(table && ifit_table_get(table, IFIT_COL_TIME, &times, NULL) && times, "no times");
  return times;
}

static void a_waveform_in_a_table_gives_its_bounces(void **state) {
  (void)state;
  const char *const flags[] = {"--kind bounce-times", ""};
  for (size_t i = 0; i < IFIT_COUNT(flags); i++) {
    json_t *result = QUICK_FIT(CASE " --model spring-dashpot %s", flags[i]);
    assert_int_equal(number_at(result, "experiments/0/points"), 8 - 2);
    json_t *impact = run_json("impactfit simulate --from fit/result.json --speed 0.7 --json");
    assert_near(number_at(impact, "impacts/0/cor"), 0.75, 0.005);
  }
}

static void a_column_of_any_name_is_heard_when_bounce_times_are_asked_for(void **state) {
  (void)state;
  run_shell("sed '1s/sound/Channel A (V)/' " CASE " > scope.csv");
  json_t *result = QUICK_FIT("scope.csv --kind bounce-times --model spring-dashpot");
  assert_int_equal(number_at(result, "experiments/0/points"), 8 - 2);
}

#ifdef IFIT_HAVE_SNDFILE
#include <sndfile.h>

static ifit_table *hear(const sound_record *record, size_t count, ifit_error *error) {
  write_wav(scratch_path("simulated.wav"), record, count, 1);
  return ifit_table_read(scratch_path("simulated.wav"), NULL, error);
}

/* The onset lags the touch by the same fraction of a millisecond each time. The faintest of these
 * recordings have only two bounces above the noise. */
static void bounces_are_heard_among_echoes_or_else_doubted(void **state) {
  (void)state;
  int right = 0;
  for (unsigned seed = 1; seed <= 20; seed++) {
    const sound_record record = simulate_sound(seed, 16000);
    ifit_table *table = hear(&record, record.count, NULL);
    bool agrees = table != NULL;
    for (int i = 0; agrees && i < 3; i++)
      agrees = fabs(times_of(table)[i] - record.times[i]) < 1.5e-3;
    require(agrees || !table || ifit_table_warning(table, 0), "seed %u is misheard in silence",
            seed);
    right += agrees;
    ifit_table_free(table);
    free(record.samples);
  }
  assert_in_range(right, 17, 20);
}

static void several_drops_in_one_recording_are_all_heard(void **state) {
  (void)state;
  const sound_record record = simulate_sound(3, 16000);
  ifit_table *one = hear(&record, record.count, NULL),
             *three = hear(&record, 3 * record.count, NULL);
  const size_t rows = ifit_table_rows(one);
  assert_near((double)ifit_table_rows(three), 3 * (double)rows, 1);
  assert_near(times_of(three)[rows], record.times[0] + (double)record.count / 16000, 1.5e-3);
  ifit_table_free(one);
  ifit_table_free(three);
  free(record.samples);
}

static void silence_and_a_ticking_clock_are_refused(void **state) {
  (void)state;
  double tick[4000] = {0};
  const sound_record clock = {16000, IFIT_COUNT(tick), tick};
  write_wav(scratch_path("silence.wav"), &clock, 64000, 1);
  assert_refused("impactfit fit silence.wav", "no bouncing was heard");
  tick[1000] = 0.9;
  write_wav(scratch_path("clock.wav"), &clock, 64000, 1);
  assert_refused("impactfit fit clock.wav", "of its 16 sharp sounds");
}

/* The left channel is silent. */
static const char *save_as(const sound_record *record, int type) {
  const char *path = scratch_path("coded");
  SF_INFO info = {.samplerate = record->rate, .channels = 2, .format = type};
  SNDFILE *file = sf_open(path, SFM_WRITE, &info);
  require(file, "libsndfile cannot write the format %x", (unsigned)type);
  double *frames = calloc(2 * record->count, sizeof *frames);
  require(frames, "no memory");
  for (size_t i = 0; i < record->count; i++)
    frames[2 * i + 1] = record->samples[i];
  sf_writef_double(file, frames, (sf_count_t)record->count);
  sf_close(file);
  free(frames);
  return path;
}

static const int types[] = {SF_FORMAT_WAV | SF_FORMAT_PCM_24, SF_FORMAT_WAV | SF_FORMAT_FLOAT,
                            SF_FORMAT_AIFF | SF_FORMAT_PCM_16, SF_FORMAT_FLAC | SF_FORMAT_PCM_16,
                            SF_FORMAT_OGG | SF_FORMAT_VORBIS};

static void every_coding_gives_the_same_intervals(void **state) {
  (void)state;
  const sound_record record = simulate_sound(3, 16000);
  for (size_t i = 0; i < IFIT_COUNT(types); i++) {
    ifit_table *table = ifit_table_read(save_as(&record, types[i]), NULL, NULL);
    const double *times = times_of(table);
    assert_near(times[3] - times[0], record.times[3] - record.times[0], 1e-3);
    ifit_table_free(table);
  }
  assert_int_equal(run_shell("impactfit inspect coded --channel 2").status, 0);
  assert_refused("impactfit inspect coded --channel 1", "no bouncing was heard");
  assert_refused("impactfit inspect coded --channel 3", "only 2");
  free(record.samples);
}

static size_t load(const char *path, unsigned char *bytes, size_t most) {
  FILE *file = fopen(path, "rbe");
  require(file, "cannot read %s", path);
  const size_t size = fread(bytes, 1, most, file);
  (void)fclose(file);
  return size;
}

static void truncated_files_are_refused_and_damaged_ones_never_crash(void **state) {
  (void)state;
  static unsigned char bytes[1 << 20];
  const sound_record record = simulate_sound(3, 8000);
  gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
  for (size_t i = 0; i < IFIT_COUNT(types); i++) {
    const size_t size = load(save_as(&record, types[i]), bytes, sizeof bytes);
    const size_t cuts[] = {13, 40, size / 2, size - 100};
    ifit_error error;
    for (size_t c = 0; c < IFIT_COUNT(cuts); c++) {
      assert_null(ifit_table_read(scratch_bytes("cut", bytes, cuts[c]), NULL, &error));
      assert_int_equal(error.status, IFIT_BAD_INPUT);
      assert_contains(error.message, "damaged or cut short");
    }
    for (int trial = 0; trial < 20; trial++) {
      const size_t at = 12 + gsl_rng_uniform_int(rng, trial % 4 ? 60 : size - 12);
      const unsigned char kept = bytes[at];
      bytes[at] = (unsigned char)gsl_rng_uniform_int(rng, 256);
      ifit_table *table = ifit_table_read(scratch_bytes("damaged", bytes, size), NULL, &error);
      assert_true(table || error.status == IFIT_BAD_INPUT);
      ifit_table_free(table);
      bytes[at] = kept;
    }
  }
  gsl_rng_free(rng);
  free(record.samples);
}

/* FLAC states its length in 36 bits, of which the highest four end byte 21. */
static void a_recording_past_the_limit_is_refused_by_its_header(void **state) {
  (void)state;
  static unsigned char bytes[1 << 20];
  const sound_record record = simulate_sound(3, 8000);
  const size_t size =
      load(save_as(&record, SF_FORMAT_FLAC | SF_FORMAT_PCM_16), bytes, sizeof bytes);
  bytes[21] |= 1;
  scratch_bytes("endless.flac", bytes, size);
  assert_refused("impactfit inspect endless.flac", "past the limit");
  free(record.samples);
}

static void the_measured_ball_gives_its_authors_times(void **state) {
  (void)state;
  if (!have_measured_data())
    skip();
  ifit_table *table = ifit_table_read(measured_path("sound/pingpong.wav"), NULL, NULL);
  const double *times = times_of(table);
  assert_true(ifit_table_rows(table) >= 30);
  assert_null(ifit_table_warning(table, 0));
  const char *line = read_file(measured_path("sound/30_bounces.csv"));
  for (int i = 0; i < 30; i++) {
    line = strchr(line, '\n') + 1;
    assert_near(times[i], strtod(line, NULL) / 1000, 5e-3);
  }
  ifit_table_free(table);
}
#else
static void sound_is_refused_by_name(void **state) {
  (void)state;
  scratch_file("a.flac", "fLaC");
  assert_refused("impactfit inspect a.flac", "without libsndfile");
}
#endif

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_waveform_in_a_table_gives_its_bounces),
      cmocka_unit_test(a_column_of_any_name_is_heard_when_bounce_times_are_asked_for),
#ifdef IFIT_HAVE_SNDFILE
      cmocka_unit_test(bounces_are_heard_among_echoes_or_else_doubted),
      cmocka_unit_test(several_drops_in_one_recording_are_all_heard),
      cmocka_unit_test(silence_and_a_ticking_clock_are_refused),
      cmocka_unit_test(every_coding_gives_the_same_intervals),
      cmocka_unit_test(truncated_files_are_refused_and_damaged_ones_never_crash),
      cmocka_unit_test(a_recording_past_the_limit_is_refused_by_its_header),
      cmocka_unit_test(the_measured_ball_gives_its_authors_times),
#else
      cmocka_unit_test(sound_is_refused_by_name),
#endif
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
