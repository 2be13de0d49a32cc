#include <impactfit/base.h>

const char *ifit_version(void) {
  return IFIT_VERSION;
}
