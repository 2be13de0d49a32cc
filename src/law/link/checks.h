/* What makes links unfit to be fitted. */
#ifndef IFIT_LAW_LINK_CHECKS_H
#define IFIT_LAW_LINK_CHECKS_H

#include "law/link/links.h"

/* `blank` has a number for each exponent and coefficient that is fixed. It rejects a link of the
 * wrong dimension, and new names that no data could tell apart. Since any name that is no column is
 * a new one, that is also how a misspelt column shows. */
bool ifit_links_check(const ifit_contact *blank, ifit_error *error);

#endif
