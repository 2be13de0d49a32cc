#include "table/mat/matio_calls.h"

#ifdef IFIT_MATIO_SONAME
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

struct ifit_matio_calls ifit_matio;

static char failure[256];

/* ISO C has no cast from the pointer that dlsym gives to that of a function. */
static bool find(void *library, const char *name, void *call) {
  void *address = dlsym(library, name);
  memcpy(call, &address, sizeof address);
  return address != NULL;
}

/* Where the linker would look, and then where it was when this was built. */
static void load(void) {
  void *library = dlopen(IFIT_MATIO_SONAME, RTLD_LAZY);
  if (!library)
    library = dlopen(IFIT_MATIO_FOLDER "/" IFIT_MATIO_SONAME, RTLD_LAZY);
#define AND_FIND(name) &&find(library, "Mat_" #name, &ifit_matio.name)
  if (!(library IFIT_MATIO_CALLS(AND_FIND)))
    (void)snprintf(failure, sizeof failure, "%s", dlerror());
}

bool ifit_matio_load(ifit_error *error) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load);
  return !*failure ||
         ifit_fail(error, "a MATLAB file needs matio, which cannot be loaded (%s); install it",
                   failure);
}

#elif defined(IFIT_HAVE_MATIO)
#define LINKED(name) Mat_##name,
struct ifit_matio_calls ifit_matio = {IFIT_MATIO_CALLS(LINKED)};

bool ifit_matio_load(ifit_error *error) {
  (void)error;
  return true;
}
#endif
