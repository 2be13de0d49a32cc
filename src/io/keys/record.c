#include "io/keys.h"

enum { READING = IFIT_FOR_READING | IFIT_FOR_EXPERIMENT };

const ifit_key ifit_record_keys[] = {
    {"impact", NULL, IFIT_KEY_SINGLE, READING, "N",
     "fit this one of the impacts that inspect lists"},
    {"pixel", NULL, IFIT_KEY_SINGLE, READING, "LENGTH",
     "the size of a video's pixel, as 0.5mm or 30cm/412px (default: from gravity)"},
    {"out", NULL, IFIT_KEY_SINGLE, IFIT_FOR_READING, "DIR",
     "draw the record there, with its impacts marked"},
    {NULL},
};
