#include "experiment/survey.h"

#include <math.h>

ifit_event *ifit_survey_add(ifit_survey *survey, size_t first_row, size_t last_row) {
  if (!survey || survey->found++ >= IFIT_MOST_EVENTS)
    return NULL;
  ifit_event *event = &survey->events[survey->count++];
  *event = (ifit_event){first_row, last_row, NAN, NAN, NAN, NAN, NAN};
  return event;
}
