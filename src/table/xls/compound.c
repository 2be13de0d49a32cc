#include "table/xls/compound.h"

#include "core/words.h"
#include "table/formats/bytes.h"

/* Places in the header, and in an entry of the directory. */
enum {
  SHIFT = 30,
  TABLE_COUNT = 44,
  DIRECTORY = 48,
  SMALL_TABLE = 60,
  MORE_TABLES = 68,
  TABLES = 76,
  HEADER_BYTES = 512
};
enum { ENTRY_TYPE = 66, ENTRY_START = 116, ENTRY_SIZE = 120, ENTRY_BYTES = 128, STREAM_TYPE = 2 };

/* A stream under SMALL_STREAM bytes lies in small sectors, inside the stream of the root. */
enum { SMALL_STREAM = 4096, SMALL_SECTOR = 64 };

static const uint32_t end_of_chain = 0xfffffffe, unused = 0xffffffff;

typedef struct {
  const char *bytes;
  size_t size, sector;
  ifit_text table; /* for each sector, the next of its chain */
} disk;

static bool add_sector(const disk *d, uint32_t index, ifit_text *stream) {
  const uint64_t start = (uint64_t)index * d->sector;
  if (start + d->sector > d->size || stream->length >= d->size)
    return false;
  ifit_text_append(stream, d->bytes + start, d->sector);
  return !stream->failed;
}

static bool follow(const disk *d, uint32_t index, ifit_text *stream) {
  for (; index != end_of_chain; index = ifit_u32(d->table.data + 4 * (size_t)index))
    if (!d->table.data || index >= d->table.length / 4 || !add_sector(d, index, stream))
      return false;
  return true;
}

/* The header lists the first sectors of the table, and a chain lists the rest. */
static bool read_table(disk *d, const char *header) {
  const char *list = header + TABLES, *end = header + HEADER_BYTES;
  uint32_t next = ifit_u32(header + MORE_TABLES);
  for (uint32_t left = ifit_u32(header + TABLE_COUNT); left > 0; left--, list += 4) {
    if (list == end) {
      if (next >= d->size / d->sector)
        return false;
      list = d->bytes + next * d->sector;
      end = list + d->sector - 4;
      next = ifit_u32(end);
    }
    if (!add_sector(d, ifit_u32(list), &d->table))
      return false;
  }
  for (size_t i = d->size / d->sector; i < d->table.length / 4; i++)
    if (ifit_u32(d->table.data + 4 * i) != unused)
      return false; /* a sector in use lies past the end of the file */
  return true;
}

/* `name` is in small letters. */
static const char *find_stream(const ifit_text *directory, const char *name) {
  for (size_t at = 0; at + ENTRY_BYTES <= directory->length; at += ENTRY_BYTES) {
    const char *entry = directory->data + at;
    size_t same = 0;
    while (name[same] && ifit_lower(entry[2 * same]) == name[same])
      same++;
    if (!name[same] && ifit_u16(entry + 2 * same) == 0 && entry[ENTRY_TYPE] == STREAM_TYPE)
      return entry;
  }
  return NULL;
}

static bool read_stream(const disk *d, const char *header, const char *root, const char *entry,
                        ifit_text *stream) {
  const uint32_t size = ifit_u32(entry + ENTRY_SIZE), start = ifit_u32(entry + ENTRY_START);
  ifit_text inside = {0};
  disk small = {.sector = SMALL_SECTOR};
  bool read = size >= SMALL_STREAM || (follow(d, ifit_u32(root + ENTRY_START), &inside) &&
                                       follow(d, ifit_u32(header + SMALL_TABLE), &small.table));
  small.bytes = inside.data;
  small.size = inside.length;
  read = read && follow(size >= SMALL_STREAM ? d : &small, start, stream) && stream->length >= size;
  stream->length = read ? size : 0;
  ifit_text_free(&inside);
  ifit_text_free(&small.table);
  return read;
}

static bool take_workbook(const disk *d, const char *header, const ifit_text *directory,
                          ifit_text *stream, ifit_error *error) {
  if (!directory->data)
    return ifit_reject(error, IFIT_XLS_DAMAGE);
  const char *entry = find_stream(directory, "workbook");
  entry = entry ? entry : find_stream(directory, "book");
  if (entry)
    return read_stream(d, header, directory->data, entry, stream) ||
           ifit_reject(error, IFIT_XLS_DAMAGE);
  if (find_stream(directory, "encryptedpackage"))
    return ifit_reject(error, IFIT_XLS_LOCKED);
  return ifit_reject(error, "this is an Office document with no workbook in it, such as a .doc, or "
                            "a damaged one; export the data as CSV or .xlsx");
}

bool ifit_compound_workbook(const char *file, size_t size, ifit_text *stream, ifit_error *error) {
  const uint32_t shift = size < HEADER_BYTES ? 0 : ifit_u16(file + SHIFT);
  if ((shift != 9 && shift != 12) || size < 1U << shift)
    return ifit_reject(error, IFIT_XLS_DAMAGE);
  disk d = {file + (1U << shift), size - (1U << shift), 1U << shift};
  ifit_text directory = {0};
  const bool read = read_table(&d, file) && follow(&d, ifit_u32(file + DIRECTORY), &directory)
                        ? take_workbook(&d, file, &directory, stream, error)
                        : ifit_reject(error, IFIT_XLS_DAMAGE);
  ifit_text_free(&directory);
  ifit_text_free(&d.table);
  return read;
}
