/* A zip archive in memory, whose bytes depend on nothing but its members. */
#ifndef IFIT_EXPORT_ARCHIVE_H
#define IFIT_EXPORT_ARCHIVE_H

#include "core/text.h"

typedef struct {
  const char *name;
  const ifit_text *content;
} ifit_archive_member;

bool ifit_write_archive(const ifit_archive_member *members, size_t count, ifit_text *archive,
                        ifit_error *error);

#endif
