/* SHA-256 digests, in hexadecimal. */
#ifndef IFIT_CORE_DIGEST_H
#define IFIT_CORE_DIGEST_H

#include <stddef.h>

enum { IFIT_DIGEST_DIGITS = 64 };

/* `hex` is "" where the digest is not known. */
typedef struct {
  char hex[IFIT_DIGEST_DIGITS + 1];
} ifit_digest;

ifit_digest ifit_bytes_digest(const char *bytes, size_t count);

/* Not known unless `path` is a regular file that can be read. A pipe is left unread. */
ifit_digest ifit_file_digest(const char *path);

#endif
