#include "support/table_workbook.h"

#include <string.h>
#include <zip.h>

static bool add_part(zip_t *archive, const char *name, const char *bytes, size_t size) {
  zip_source_t *source = zip_source_buffer(archive, bytes, size, 0);
  const zip_int64_t index = source ? zip_file_add(archive, name, source, 0) : -1;
  if (index < 0)
    zip_source_free(source);
  /* Deflating small parts would take most of a fuzzer's time. */
  return index >= 0 && (size > 1 << 14 || zip_set_file_compression(archive, (zip_uint64_t)index,
                                                                   ZIP_CM_STORE, 0) == 0);
}

bool write_workbook(const char *path, const char *parts, size_t size) {
  static const char *const names[] = {"xl/workbook.xml",          "xl/_rels/workbook.xml.rels",
                                      "xl/sharedStrings.xml",     "xl/styles.xml",
                                      "xl/worksheets/sheet1.xml", "xl/worksheets/sheet2.xml",
                                      "xl/worksheets/sheet3.xml", NULL};
  zip_t *archive = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, NULL);
  bool fine = archive != NULL;
  for (size_t i = 0, at = 0; fine && names[i] && at <= size; i++) {
    const char *feed = memchr(parts + at, '\f', size - at);
    const size_t length = feed ? (size_t)(feed - parts) - at : size - at;
    fine = add_part(archive, names[i], parts + at, length);
    at += length + 1;
  }
  if (fine && zip_close(archive) == 0)
    return true;
  if (archive)
    zip_discard(archive);
  return false;
}
