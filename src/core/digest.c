#include "core/digest.h"

#include <sha2.h>
#include <sys/stat.h>

ifit_digest ifit_bytes_digest(const char *bytes, size_t count) {
  ifit_digest digest;
  SHA256Data((const uint8_t *)bytes, count, digest.hex);
  return digest;
}

ifit_digest ifit_file_digest(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
    return (ifit_digest){""};
  ifit_digest digest;
  return SHA256File(path, digest.hex) ? digest : (ifit_digest){""};
}
