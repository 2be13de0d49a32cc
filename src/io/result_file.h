/* Reading a stored result. */
#ifndef IFIT_IO_RESULT_FILE_H
#define IFIT_IO_RESULT_FILE_H

#include "result/result.h"

/* Like the public ifit_result_read, for a result that will only be used and not written again. A
 * folder stands for the result.json in it. */
ifit_result *ifit_result_open(const char *path, ifit_error *error);

/* The result that the option "from" names, which must be there. One that had to be read is also
 * left in `opened`, for the caller to free. */
const ifit_result *ifit_source_result(const ifit_options *options, ifit_result **opened,
                                      ifit_error *error);

#endif
