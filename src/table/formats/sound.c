/* A sound recording, read by libsndfile. Its table is the times of the bounces that it holds. */
#include "table/formats/format.h"
#include "table/formats/sound_framing.h"
#include "table/sound/bounces.h"

#include <math.h>
#include <stdint.h>

/* WAV, AIFF, FLAC, Ogg, Apple's CAF, Sun's AU and MP3, the last with or without a tag. */
static bool recognises(const ifit_data_file *file) {
  static const char *const starts[] = {"RF64",     "fLaC",     "OggS",     ".snd",
                                       "ID3\x02",  "ID3\x03",  "ID3\x04",  "\xff\xfb",
                                       "\xff\xfa", "\xff\xf3", "\xff\xf2", "\xff\xe3"};
  for (size_t i = 0; i < IFIT_COUNT(starts); i++)
    if (ifit_file_starts_with(file, starts[i]))
      return true;
  return memcmp(file->start, "caff\0", 5) == 0 ||
         (ifit_file_starts_with(file, "RIFF") && memcmp(file->start + 8, "WAVE", 4) == 0) ||
         (ifit_file_starts_with(file, "FORM") && memcmp(file->start + 8, "AIF", 3) == 0);
}

#ifdef IFIT_HAVE_SNDFILE
#include <sndfile.h>

/* In Hz: below the first no click is resolved, and nothing records sound above the second. */
enum { SLOWEST_RATE = 400, FASTEST_RATE = 10 * 1000 * 1000 };

/* An MP3 file without a count of its frames has its length estimated, to about this share. */
static const double estimate_share = 0.01;

static bool reject_damage(const char *detail, ifit_error *error) {
  return ifit_reject(error, "the recording is damaged or cut short (%.200s); save it again",
                     detail);
}

typedef struct {
  const ifit_data_file *file;
  size_t channel; /* counts from 1, and 0 is all of them */
} sound_source;

static bool gather(SNDFILE *sound, const SF_INFO *info, size_t channel, ifit_envelope *envelope,
                   ifit_error *error) {
  enum { BUFFER = 64 * IFIT_MOST_CHANNELS };
  double buffer[BUFFER];
  const double *first = channel > 0 ? buffer + channel - 1 : buffer;
  sf_count_t total = 0, count = 1;
  while (count > 0 && total < info->frames && sf_error(sound) == SF_ERR_NO_ERROR) {
    count = sf_readf_double(sound, buffer, BUFFER / info->channels);
    for (sf_count_t i = 0; i < count; i++)
      ifit_envelope_add(envelope, first + i * info->channels);
    total += count;
  }
  if (sf_error(sound) != SF_ERR_NO_ERROR)
    return reject_damage(sf_strerror(sound), error);
  const bool estimated = (info->format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG;
  if ((double)total < (double)info->frames * (estimated ? 1 - estimate_share : 1))
    return reject_damage("it has fewer samples than it states", error);
  return isfinite(envelope->energy) || reject_damage("some samples are not numbers", error);
}

static bool check_layout(const SF_INFO *info, size_t channel, ifit_error *error) {
  if (info->frames < 0 || info->frames == SF_COUNT_MAX)
    return reject_damage("its end is missing", error);
  if (info->samplerate < SLOWEST_RATE || info->samplerate > FASTEST_RATE ||
      info->channels > IFIT_MOST_CHANNELS)
    return ifit_reject(
        error, "it has %d channels at %d Hz; the limits are %d channels, and %d to %d Hz",
        info->channels, info->samplerate, IFIT_MOST_CHANNELS, SLOWEST_RATE, FASTEST_RATE);
  return channel <= (size_t)info->channels ||
         ifit_reject(error, "--channel %zu: it has only %d", channel, info->channels);
}

/* NULL, with an error, if it is not sound that can be used. */
static SNDFILE *open_sound(const sound_source *source, SF_INFO *info, ifit_error *error) {
  *info = (SF_INFO){0};
  SNDFILE *sound = sf_open(source->file->location, SFM_READ, info);
  if (sound ? check_layout(info, source->channel, error) : reject_damage(sf_strerror(NULL), error))
    return sound;
  if (sound)
    sf_close(sound);
  return NULL;
}

/* The file is opened anew, since some codings cannot seek. */
static bool play(void *context, ifit_envelope *envelope, ifit_error *error) {
  const sound_source *source = context;
  SF_INFO info;
  SNDFILE *sound = open_sound(source, &info, error);
  if (!sound)
    return false;
  const bool played = gather(sound, &info, source->channel, envelope, error);
  sf_close(sound);
  return played;
}

static ifit_table *read_sound(const ifit_data_file *file, const ifit_table_settings *settings,
                              ifit_error *error) {
  sound_source source = {file, settings->file.channel.number};
  SF_INFO info;
  const bool whole =
      ifit_sound_is_whole(file) || reject_damage("it is not all that it states", error);
  SNDFILE *sound = whole ? open_sound(&source, &info, error) : NULL;
  if (!sound) {
    ifit_error_prefix(error, "%.300s", file->path);
    return NULL;
  }
  sf_close(sound);
  const ifit_recording recording = {file->path,
                                    0,
                                    info.samplerate,
                                    (size_t)info.frames,
                                    source.channel > 0 ? 1 : info.channels,
                                    play,
                                    &source};
  return ifit_table_of_bounces(&recording, settings, error);
}

const ifit_file_format ifit_sound_format = {.recognises = recognises, .read = read_sound};
#else
const ifit_file_format ifit_sound_format = {
    .recognises = recognises,
    .refusal = "a sound recording, and impactfit was built without libsndfile; build it again with "
               "that installed, or save the waveform as CSV",
};
#endif
