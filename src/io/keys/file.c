#include "io/keys.h"

enum { READING = IFIT_FOR_READING | IFIT_FOR_EXPERIMENT };

const ifit_key ifit_file_keys[] = {
    {"channel", NULL, IFIT_KEY_SINGLE, READING, "N", "one channel of a sound recording"},
    {"frame-rate", NULL, IFIT_KEY_SINGLE, READING, "RATE", "frames a second of a video track"},
    {NULL},
};
