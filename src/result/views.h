/* What all the public views share. */
#ifndef IFIT_RESULT_VIEWS_H
#define IFIT_RESULT_VIEWS_H

#include <stdbool.h>
#include <stddef.h>

/* Copies all but the size, which every view begins with. False if the caller's is too small. */
bool ifit_give_view(void *view, const void *filled, size_t size);

#endif
