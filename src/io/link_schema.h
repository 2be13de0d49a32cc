/* The keys of a fit's links. */
#ifndef IFIT_IO_LINK_SCHEMA_H
#define IFIT_IO_LINK_SCHEMA_H

#include "io/schema.h"

/* The members of an ifit_links_result. */
extern const ifit_rule ifit_link_members[];

#endif
