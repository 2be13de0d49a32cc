#include "table/formats/sound_framing.h"

#include "table/formats/bytes.h"

/* A recorder that wrote to a pipe states a length of 0, or of this and more. */
static const uint64_t unknown_length = 0x7fff0000;

static bool holds(const ifit_data_file *file, uint64_t start, uint64_t length) {
  return length >= unknown_length || start + length <= file->size;
}

/* Each chunk has a name and its length: in WAV and AIFF of 4 bytes, and padded to an even one; in
 * CAF of 8. Many writers misstate what follows the samples, so that is not looked at. */
static bool holds_samples(const ifit_data_file *file, bool big_endian, bool caf) {
  const size_t head_bytes = caf ? 12 : 8;
  char head[12];
  for (uint64_t at = caf ? 8 : 12; fseek(file->stream, (long)at, SEEK_SET) == 0 &&
                                   fread(head, head_bytes, 1, file->stream) == 1;) {
    const uint64_t length = ifit_u32_in_order(head + head_bytes - 4, big_endian);
    if (memcmp(head, "data", 4) == 0 || memcmp(head, "SSND", 4) == 0)
      return holds(file, at + head_bytes, length);
    at += head_bytes + length + (caf ? 0 : length % 2);
  }
  return true; /* libsndfile may still find them */
}

static uint32_t ogg_checksum(const unsigned char *bytes, size_t count) {
  const uint32_t polynomial = 0x04c11db7;
  uint32_t sum = 0;
  for (size_t i = 0; i < count; i++) {
    sum ^= (uint32_t)bytes[i] << 24;
    for (int bit = 0; bit < 8; bit++)
      sum = sum << 1 ^ (sum >> 31) * polynomial;
  }
  return sum;
}

/* Every page has its checksum, up to one that ends the stream (RFC 3533). */
static bool holds_pages(FILE *stream) {
  enum { FLAGS = 5, LAST = 4, CHECKSUM = 22, SEGMENTS = 26, HEAD_BYTES = 27 };
  unsigned char page[HEAD_BYTES + 255 + 255 * 255];
  do {
    if (fread(page, HEAD_BYTES, 1, stream) != 1 ||
        fread(page + HEAD_BYTES, 1, page[SEGMENTS], stream) != page[SEGMENTS])
      return false;
    const size_t head = HEAD_BYTES + (size_t)page[SEGMENTS];
    size_t body = 0;
    for (size_t i = HEAD_BYTES; i < head; i++)
      body += page[i];
    const uint32_t stated = ifit_u32(page + CHECKSUM);
    memset(page + CHECKSUM, 0, sizeof stated);
    if (fread(page + head, 1, body, stream) != body || ogg_checksum(page, head + body) != stated)
      return false;
  } while (!(page[FLAGS] & LAST));
  return true;
}

bool ifit_sound_is_whole(const ifit_data_file *file) {
  enum { RF64_LENGTH = 20 };
  const char *start = file->start;
  const bool caf = ifit_file_starts_with(file, "caff"), aiff = ifit_file_starts_with(file, "FORM");
  if (caf || aiff || ifit_file_starts_with(file, "RIFF"))
    return holds_samples(file, caf || aiff, caf) &&
           (caf || holds(file, 0, ifit_u32_in_order(start + 4, aiff)));
  if (ifit_file_starts_with(file, "RF64"))
    return ((uint64_t)ifit_u32(start + RF64_LENGTH + 4) << 32 | ifit_u32(start + RF64_LENGTH)) <=
               file->size - 8 &&
           file->size > 8;
  if (ifit_file_starts_with(file, ".snd"))
    return holds(file, ifit_u32_in_order(start + 4, true), ifit_u32_in_order(start + 8, true));
  return !ifit_file_starts_with(file, "OggS") ||
         (fseek(file->stream, 0, SEEK_SET) == 0 && holds_pages(file->stream));
}
