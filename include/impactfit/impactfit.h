/* impactfit: contact laws, simulated and fitted to measurements. All numbers are SI.
 * The library never prints or exits, and separate objects may be used from separate threads. */
#ifndef IMPACTFIT_H
#define IMPACTFIT_H

#include <impactfit/base.h>
#include <impactfit/fit.h>
#include <impactfit/model.h>

#endif
