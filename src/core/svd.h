/* The singular value decomposition. */
#ifndef IFIT_CORE_SVD_H
#define IFIT_CORE_SVD_H

#include <stdbool.h>
#include <stddef.h>

/* A = U diag(singular) V', largest first, by rows, with U replacing A. It needs 1 to 16 columns,
 * at least as many rows, and finite numbers, and is false otherwise. */
bool ifit_svd(double *a, size_t rows, size_t columns, double *singular, double *v);

#endif
