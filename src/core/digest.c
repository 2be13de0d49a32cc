#include "core/digest.h"

#include <nettle/base16.h>
#include <nettle/sha2.h>
#include <nettle/version.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/stat.h>

static ifit_digest finish(struct sha256_ctx *state) {
  uint8_t bytes[SHA256_DIGEST_SIZE];
#if NETTLE_VERSION_MAJOR < 4
  sha256_digest(state, sizeof bytes, bytes);
#else
  sha256_digest(state, bytes);
#endif
  ifit_digest digest = {""};
  base16_encode_update(digest.hex, sizeof bytes, bytes);
  return digest;
}

ifit_digest ifit_bytes_digest(const char *bytes, size_t count) {
  struct sha256_ctx state;
  sha256_init(&state);
  sha256_update(&state, count, (const uint8_t *)bytes);
  return finish(&state);
}

ifit_digest ifit_file_digest(const char *path) {
  struct stat status;
  FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;
  if (!file)
    return (ifit_digest){""};
  struct sha256_ctx state;
  sha256_init(&state);
  uint8_t block[65536];
  while (!feof(file) && !ferror(file))
    sha256_update(&state, fread(block, 1, sizeof block, file), block);
  const bool whole = !ferror(file);
  fclose(file);
  return whole ? finish(&state) : (ifit_digest){""};
}
