/* Turns a law and a set of links into a linked law. */
#ifndef IFIT_LAW_LINK_BIND_H
#define IFIT_LAW_LINK_BIND_H

#include "law/link/links.h"

/* Makes `blank`, a contact of the plain law that has no values, one of `links->law`. `wanted` says
 * which of the set's links apply, and is NULL for all. The set must outlast the links.
 * It rejects a link that is circular, or whose target the law lacks. */
bool ifit_links_bind(ifit_links *links, ifit_contact *blank, const ifit_link_set *set,
                     const bool *wanted, ifit_error *error);

#endif
