/* How well a law fits, in a word. */
#ifndef IFIT_RESULT_QUALITY_H
#define IFIT_RESULT_QUALITY_H

/* From best to worst. It is unstated where a stored fit has been trimmed of its data. */
typedef enum {
  IFIT_FITS_UNSTATED,
  IFIT_FITS_CLOSELY,
  IFIT_FITS_FAIRLY,
  IFIT_FITS_ROUGHLY,
  IFIT_FITS_POORLY
} ifit_grade;

/* The names that users see, up to a NULL. */
extern const char *const ifit_grade_names[];

#endif
