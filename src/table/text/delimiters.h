/* What can separate the cells of a text file. */
#ifndef IFIT_TABLE_TEXT_DELIMITERS_H
#define IFIT_TABLE_TEXT_DELIMITERS_H

/* Delimiters that are no one character: runs of blanks, and none for a single column. */
enum { IFIT_SPACES = ' ', IFIT_NO_DELIMITER = '\x1f' };

enum { IFIT_DELIMITER_COUNT = 6 };

/* In the order in which they win a tie. The last two are IFIT_SPACES and IFIT_NO_DELIMITER. */
extern const char ifit_delimiters[IFIT_DELIMITER_COUNT];

/* Their names, and then NULL. */
extern const char *const ifit_delimiter_names[IFIT_DELIMITER_COUNT + 1];

/* The place of a delimiter among them, or -1. */
int ifit_delimiter_index(char delimiter);

#endif
