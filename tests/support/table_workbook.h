/* Writes .xlsx workbooks from the XML of their parts. */
#ifndef IFIT_TESTS_TABLE_WORKBOOK_H
#define IFIT_TESTS_TABLE_WORKBOOK_H

#include <stdbool.h>
#include <stddef.h>

/* `parts` is the index, its links, the shared strings, the styles and up to three sheets, with a
 * form feed after each. Those that are left off the end are missing from the archive. */
bool write_workbook(const char *path, const char *parts, size_t size);

#endif
