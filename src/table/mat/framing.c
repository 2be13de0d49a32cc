#include "table/mat/framing.h"

#include "table/formats/bytes.h"
#include "table/limits.h"

enum { HEADER_BYTES = 128, TAG_BYTES = 8, OLD_HEADER_BYTES = 20, LONGEST_NAME = 256 };

/* The bytes of a variable of version 4, or 0 if this is not its header: its type in decimal digits,
 * its rows and columns, whether it is complex, and the length of its name. */
static double old_variable_size(const char *header) {
  static const int bytes_of_type[] = {8, 4, 4, 2, 2, 1};
  const bool big = ifit_u32(header) >= 1000;
  uint32_t word[5];
  for (size_t i = 0; i < IFIT_COUNT(word); i++)
    word[i] = ifit_u32_in_order(header + 4 * i, big);
  const uint32_t type = word[0] - 1000 * big;
  if (type / 10 >= IFIT_COUNT(bytes_of_type) || type % 10 > 2 || word[3] > 1 || word[4] < 2 ||
      word[4] > LONGEST_NAME)
    return 0;
  const int bytes = bytes_of_type[type / 10];
  return OLD_HEADER_BYTES + word[4] + (double)word[1] * word[2] * (word[3] + 1) * bytes;
}

ifit_mat_version ifit_mat_version_of(const ifit_data_file *file) {
  const char *end = file->start + HEADER_BYTES - 4;
  if (memcmp(end, "\0\2IM", 4) == 0 || memcmp(end, "\2\0MI", 4) == 0)
    return IFIT_MAT_HDF5;
  if (memcmp(end, "\0\1IM", 4) == 0 || memcmp(end, "\1\0MI", 4) == 0 ||
      ifit_file_starts_with(file, "MATLAB 5.0 MAT-file") ||
      ifit_file_starts_with(file, "MATLAB 7.3 MAT-file"))
    return IFIT_MAT_5;
  return old_variable_size(file->start) > 0 ? IFIT_MAT_4 : IFIT_NOT_MAT;
}

#ifdef IFIT_HAVE_MATIO
#include <zlib.h>

enum { MATRIX = 14, COMPRESSED = 15 };

static bool is_too_large(const ifit_mat_framing *framing, size_t more) {
  return framing->unpacked + more > IFIT_MOST_UNPACKED;
}

/* A packed variable begins with its size, so one that is too large is known from its first block.
 */
static bool unpack(FILE *stream, size_t packed, bool big, ifit_mat_framing *framing) {
  unsigned char in[1 << 14], out[1 << 16];
  z_stream z = {0};
  size_t stated = 0;
  int status = inflateInit(&z);
  while (status == Z_OK && !is_too_large(framing, stated) && z.total_out <= stated) {
    if (z.avail_in == 0) {
      z.next_in = in;
      z.avail_in = (uInt)fread(in, 1, packed < sizeof in ? packed : sizeof in, stream);
      packed -= z.avail_in;
    }
    z.next_out = out;
    z.avail_out = sizeof out;
    status = inflate(&z, Z_NO_FLUSH);
    if (stated == 0 && z.total_out >= TAG_BYTES)
      stated = TAG_BYTES + (size_t)ifit_u32_in_order(out + 4, big);
  }
  inflateEnd(&z);
  framing->unpacked += stated;
  return status == Z_STREAM_END && z.total_out <= stated && z.total_out + TAG_BYTES > stated;
}

/* An element of version 5. One of up to 4 bytes lies within its tag. */
typedef struct {
  uint32_t type, bytes, first_word;
  size_t data, end; /* places in the file */
} element;

static bool read_element(FILE *stream, size_t at, size_t end, bool big, element *e) {
  char head[TAG_BYTES + 4] = "";
  if (fseek(stream, (long)at, SEEK_SET) != 0 || fread(head, 1, sizeof head, stream) < TAG_BYTES)
    return false;
  const uint32_t tag = ifit_u32_in_order(head, big), next = ifit_u32_in_order(head + 4, big);
  *e = tag >> 16 ? (element){tag & 0xffff, tag >> 16, next, at + 4, at + TAG_BYTES}
                 : (element){tag, next, ifit_u32_in_order(head + TAG_BYTES, big), at + TAG_BYTES,
                             at + TAG_BYTES + ((size_t)next + 7) / 8 * 8};
  return e->data + e->bytes <= end && e->data + e->bytes <= e->end;
}

static double count_cells(FILE *stream, const element *dimensions, bool big) {
  double count = fseek(stream, (long)dimensions->data, SEEK_SET) == 0;
  char word[4];
  for (size_t i = 0;
       i < dimensions->bytes / sizeof word && fread(word, sizeof word, 1, stream) == 1; i++)
    count *= ifit_u32_in_order(word, big);
  return count;
}

/* Whether every numeric array within has as many numbers as its dimensions say. matio trusts those,
 * and an array that is not packed has no checksum. */
/* NOLINTNEXTLINE(misc-no-recursion): no deeper than MOST_DEPTH. */
static bool is_consistent(FILE *stream, size_t at, size_t end, bool big, int depth) {
  enum { FLAGS, DIMENSIONS, NAME, FIRST_NUMERIC = 6, LAST_NUMERIC = 15, MOST_DEPTH = 32 };
  static const int bytes_of_type[] = {0, 1, 1, 2, 2, 4, 4, 4, 0, 8, 0, 0, 8, 8};
  bool numeric = false;
  double count = 0;
  element e = {0};
  for (int index = 0; at < end; index++, at = e.end) {
    if (!read_element(stream, at, end, big, &e))
      return false;
    if (index == FLAGS)
      numeric = (e.first_word & 0xff) >= FIRST_NUMERIC && (e.first_word & 0xff) <= LAST_NUMERIC;
    else if (index == DIMENSIONS && numeric)
      count = count_cells(stream, &e, big);
    else if (index > NAME && numeric
                 ? e.type >= IFIT_COUNT(bytes_of_type) || count * bytes_of_type[e.type] != e.bytes
                 : e.type == MATRIX && depth < MOST_DEPTH &&
                       !is_consistent(stream, e.data, e.data + e.bytes, big, depth + 1))
      return false;
  }
  return true;
}

/* Moves `at` over one variable. */
static bool pass_variable(const ifit_data_file *file, size_t *at, ifit_mat_framing *framing) {
  const bool old = ifit_mat_version_of(file) == IFIT_MAT_4,
             big = file->start[HEADER_BYTES - 1] == 'I';
  char tag[OLD_HEADER_BYTES];
  if (fseek(file->stream, (long)*at, SEEK_SET) != 0 ||
      fread(tag, old ? OLD_HEADER_BYTES : TAG_BYTES, 1, file->stream) != 1)
    return false;
  const uint32_t type = old ? MATRIX : ifit_u32_in_order(tag, big);
  const double size =
      old ? old_variable_size(tag) : TAG_BYTES + (double)ifit_u32_in_order(tag + 4, big);
  if (size <= TAG_BYTES || size > (double)(file->size - *at))
    return false;
  *at += (size_t)size;
  framing->variables++;
  framing->unpacked += type == MATRIX ? (size_t)size : 0;
  if (type == MATRIX)
    return old || is_consistent(file->stream, *at - (size_t)size + TAG_BYTES, *at, big, 0);
  return type == COMPRESSED && unpack(file->stream, (size_t)size - TAG_BYTES, big, framing);
}

bool ifit_mat_check_framing(const ifit_data_file *file, ifit_mat_framing *framing,
                            ifit_error *error) {
  const ifit_mat_version version = ifit_mat_version_of(file);
  *framing = (ifit_mat_framing){.unpacked = version == IFIT_MAT_HDF5 ? file->size : 0};
  size_t at = version == IFIT_MAT_HDF5 ? file->size : version == IFIT_MAT_5 ? HEADER_BYTES : 0;
  bool sound = at <= file->size;
  while (sound && at < file->size && !is_too_large(framing, 0))
    sound = pass_variable(file, &at, framing);
  if (is_too_large(framing, 0))
    return ifit_reject(error, IFIT_MAT_TOO_LARGE, IFIT_MOST_UNPACKED >> 20);
  return sound || ifit_reject(error, IFIT_MAT_DAMAGE);
}
#endif
