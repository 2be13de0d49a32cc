/* The limits of the reader, which docs/data-files.md states. */
#ifndef IFIT_TABLE_LIMITS_H
#define IFIT_TABLE_LIMITS_H

enum {
  IFIT_LONGEST_LINE = 1 << 20, /* bytes */
  IFIT_MOST_ROWS = 20 * 1000 * 1000,
  IFIT_MOST_LINES = 2 * IFIT_MOST_ROWS + 10000, /* room for an empty line after each row */
  IFIT_MOST_COLUMNS = 1024,
  IFIT_MOST_NUMBERS = 200 * 1000 * 1000,
  IFIT_MOST_UNPACKED = 512 << 20, /* bytes, of all the parts of a workbook */
};

#endif
