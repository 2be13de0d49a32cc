/* Study files: YAML whose keys are the flags. */
#ifndef IFIT_IO_STUDY_FILE_H
#define IFIT_IO_STUDY_FILE_H

#include "io/study.h"

/* Takes the text of the study file at `study->path`. */
bool ifit_study_parse(ifit_study *study, const char *bytes, size_t length, ifit_error *error);

#endif
