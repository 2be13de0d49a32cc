/* impactfit: contact laws, simulated and fitted to measurements. All numbers are SI.
 * The library never prints or exits, and separate objects may be used from separate threads. */
#ifndef IMPACTFIT_H
#define IMPACTFIT_H

#include <impactfit/base.h>
#include <impactfit/batch.h>
#include <impactfit/bounce.h>
#include <impactfit/compare.h>
#include <impactfit/export.h>
#include <impactfit/fit.h>
#include <impactfit/law.h>
#include <impactfit/model.h>
#include <impactfit/monitor.h>
#include <impactfit/output.h>
#include <impactfit/predict.h>
#include <impactfit/shake.h>
#include <impactfit/suggest.h>
#include <impactfit/tree.h>
#include <impactfit/views.h>

#endif
