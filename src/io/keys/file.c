#include "io/keys.h"

enum { READING = IFIT_FOR_READING | IFIT_FOR_EXPERIMENT };

const ifit_key ifit_file_keys[] = {
    {"channel", NULL, IFIT_KEY_SINGLE, READING, "N", "one channel of a sound recording"},
    {"variable", NULL, IFIT_KEY_SINGLE, READING, "NAME,...", "the variables of a .mat file"},
    {"hidden-rows", NULL, IFIT_KEY_SINGLE, READING, "read|skip",
     "of a sheet; by default read, with a warning"},
    {"frame-rate", NULL, IFIT_KEY_SINGLE, READING, "RATE", "frames a second of a video track"},
    {NULL},
};
