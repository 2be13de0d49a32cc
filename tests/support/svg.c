#include "support/svg.h"

#include "core/text.h"
#include "support/check.h"

#include <expat.h>
#include <string.h>

typedef struct {
  const char *wanted;
  bool inside, foreign;
  ifit_text contents;
} reader;

static void on_start(void *context, const char *name, const char **attributes) {
  (void)attributes;
  reader *r = context;
  const char *const known[] = {"svg",  "desc", "title", "g",    "clipPath",
                               "rect", "path", "text",  "tspan"};
  bool found = false;
  for (size_t i = 0; i < IFIT_COUNT(known); i++)
    found |= strcmp(name, known[i]) == 0;
  r->foreign |= !found;
  r->inside |= strcmp(name, r->wanted) == 0;
}

static void on_end(void *context, const char *name) {
  reader *r = context;
  if (strcmp(name, r->wanted) == 0) {
    r->inside = false;
    ifit_text_add(&r->contents, "\n");
  }
}

static void on_characters(void *context, const char *bytes, int count) {
  reader *r = context;
  if (r->inside)
    ifit_text_append(&r->contents, bytes, (size_t)count);
}

const char *svg_contents(const char *svg, const char *element) {
  reader r = {element};
  XML_Parser parser = XML_ParserCreate(NULL);
  XML_SetUserData(parser, &r);
  XML_SetElementHandler(parser, on_start, on_end);
  XML_SetCharacterDataHandler(parser, on_characters);
  const bool parsed = XML_Parse(parser, svg, (int)strlen(svg), true) == XML_STATUS_OK;
  const char *problem = XML_ErrorString(XML_GetErrorCode(parser));
  const char *contents = format("%s", ifit_text_view(&r.contents));
  XML_ParserFree(parser);
  ifit_text_free(&r.contents);
  require(parsed && !r.foreign, "bad SVG: %s", parsed ? "an element that does not draw" : problem);
  return contents;
}
