/* Checks that the variables of a MATLAB file fill it exactly, and unpack soundly within the limit.
 * matio stops at a damaged variable as it does at the end, and ignores checksums. */
#ifndef IFIT_TABLE_MAT_FRAMING_H
#define IFIT_TABLE_MAT_FRAMING_H

#include "table/formats/format.h"

#define IFIT_MAT_DAMAGE "the MATLAB file is damaged or cut short; save it again"
#define IFIT_MAT_TOO_LARGE                                                                         \
  "the MATLAB file unpacks to more than %d MiB; save only the variables that you need"

typedef enum { IFIT_NOT_MAT, IFIT_MAT_4, IFIT_MAT_5, IFIT_MAT_HDF5 } ifit_mat_version;

/* Version 5 is also what MATLAB calls 6 and 7, and HDF5 is its 7.3. */
ifit_mat_version ifit_mat_version_of(const ifit_data_file *file);

typedef struct {
  size_t variables; /* 0 in HDF5, whose library checks the file's length itself */
  size_t unpacked;  /* bytes */
} ifit_mat_framing;

/* Errors do not name the file. Needs zlib, which comes with matio. */
bool ifit_mat_check_framing(const ifit_data_file *file, ifit_mat_framing *framing,
                            ifit_error *error);

#endif
