/* A page's style and script. */
#ifndef IFIT_REPORT_PAGE_ASSETS_H
#define IFIT_REPORT_PAGE_ASSETS_H

#include "core/text.h"

void ifit_add_page_style(ifit_text *text);
void ifit_add_page_script(ifit_text *text);

#endif
