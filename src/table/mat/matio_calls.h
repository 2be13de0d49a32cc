/* matio's functions. Through HDF5 it needs some thirty other libraries, which would double the time
 * that every command takes to start, so where it is a shared library it is loaded on first use. */
#ifndef IFIT_TABLE_MAT_MATIO_CALLS_H
#define IFIT_TABLE_MAT_MATIO_CALLS_H

#include "core/error.h"

#ifdef IFIT_HAVE_MATIO
#include <matio.h>

#define IFIT_MATIO_CALLS(X)                                                                        \
  X(LogInitFunc)                                                                                   \
  X(Open)                                                                                          \
  X(Rewind) X(SizeOf) X(VarFree) X(VarGetStructFieldnames) X(VarReadDataAll) X(VarReadNextInfo)

/* They are set once ifit_matio_load has succeeded. */
#define IFIT_MATIO_MEMBER(name) __typeof__(Mat_##name) *(name);
extern struct ifit_matio_calls { IFIT_MATIO_CALLS(IFIT_MATIO_MEMBER) } ifit_matio;

bool ifit_matio_load(ifit_error *error);
#endif

#endif
