#include "export/archive.h"

#include <zip.h>

/* 1 January 1980, the first day that a zip can hold, and a plain file that all may read. */
enum { FIRST_DAY = (1 << 5) | 1 };
static const zip_uint32_t file_mode = 0100644U << 16;

static bool add_member(zip_t *zip, const ifit_archive_member *member) {
  zip_source_t *source =
      zip_source_buffer(zip, ifit_text_view(member->content), member->content->length, 0);
  const zip_int64_t added = source ? zip_file_add(zip, member->name, source, 0) : -1;
  if (added < 0) {
    zip_source_free(source);
    return false;
  }
  const zip_uint64_t index = (zip_uint64_t)added;
  return zip_file_set_dostime(zip, index, 0, FIRST_DAY, 0) == 0 &&
         zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX, file_mode) == 0 &&
         zip_set_file_compression(zip, index, ZIP_CM_DEFLATE, 0) == 0;
}

static bool fill(zip_source_t *buffer, const ifit_archive_member *members, size_t count) {
  zip_t *zip = zip_open_from_source(buffer, ZIP_TRUNCATE, NULL);
  if (!zip)
    return false;
  zip_source_keep(buffer); /* Closing the archive frees it once. */
  size_t added = 0;
  while (added < count && add_member(zip, &members[added]))
    added++;
  if (added == count && zip_close(zip) == 0)
    return true;
  zip_discard(zip);
  return false;
}

static bool copy_out(zip_source_t *buffer, ifit_text *archive) {
  if (zip_source_open(buffer) != 0)
    return false;
  char block[4096];
  zip_int64_t count = 0;
  while ((count = zip_source_read(buffer, block, sizeof block)) > 0)
    ifit_text_append(archive, block, (size_t)count);
  return zip_source_close(buffer) == 0 && count == 0;
}

bool ifit_write_archive(const ifit_archive_member *members, size_t count, ifit_text *archive,
                        ifit_error *error) {
  zip_source_t *buffer = zip_source_buffer_create(NULL, 0, 0, NULL);
  const bool done = buffer && fill(buffer, members, count) && copy_out(buffer, archive);
  zip_source_free(buffer);
  return done || ifit_no_memory(error);
}
