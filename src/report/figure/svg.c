#include "report/figure/svg.h"

#include "core/escape.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Figures are mostly coordinates, and printf would take most of their time. */
static char *put_coordinate(char *end, double value) {
  const long tenths = isfinite(value) ? lround(10 * value) : 0;
  long rest = labs(tenths);
  if (rest % 10 != 0) {
    *--end = (char)('0' + rest % 10);
    *--end = '.';
  }
  do {
    rest /= 10;
    *--end = (char)('0' + rest % 10);
  } while (rest >= 10);
  if (tenths < 0)
    *--end = '-';
  return end;
}

void ifit_svg_pair(ifit_text *text, const char *before, double x, double y) {
  char buffer[48], *const end = buffer + sizeof buffer, *start = put_coordinate(end, y);
  *--start = ' ';
  start = put_coordinate(start, x);
  ifit_text_add(text, before);
  ifit_text_append(text, start, (size_t)(end - start));
}

void ifit_svg_segment(ifit_text *text, double x1, double y1, double x2, double y2) {
  ifit_svg_pair(text, "M", x1, y1);
  ifit_svg_pair(text, "L", x2, y2);
}

/* In ems. A character of several bytes has its whole width in the first. */
static double byte_width(unsigned char c) {
  if (c >= 0x80)
    return c < 0xc0 ? 0 : c < 0xe2 ? 0.68 : c == 0xe2 ? 0.7 : 1.05;
  if (strchr("ijl.,:;'| ", c))
    return 0.3;
  if (strchr("ftrI()[]/-!\"", c))
    return 0.39;
  if (strchr("mwMW@%", c))
    return 0.96;
  if (strchr("=+<>&#^~", c))
    return 0.84;
  return c >= 'A' && c <= 'Z' ? 0.72 : 0.62;
}

double ifit_svg_width(const char *content) {
  double width = 0;
  for (const char *c = content; *c; c++) {
    const char *end = *c == '<' ? strchr(c, '>') : *c == '&' ? strchr(c, ';') : NULL;
    if (strncmp(c, "\u200b", 3) != 0 && *c != '<')
      width += byte_width((unsigned char)*c);
    c = end ? end : c;
  }
  return IFIT_SVG_FONT * width;
}

void ifit_svg_shortened(ifit_text *text, const char *string, double room) {
  const size_t length = strlen(string);
  double width = 0;
  for (size_t i = 0; i < length; i++)
    width += IFIT_SVG_FONT * byte_width((unsigned char)string[i]);
  if (width <= room) {
    ifit_text_markup(text, string);
    return;
  }
  size_t head = 0, tail = length;
  for (width = 2 * IFIT_SVG_FONT; width < room && head < tail;)
    width +=
        IFIT_SVG_FONT * byte_width((unsigned char)string[head < length - tail ? head++ : --tail]);
  while (head > 0 && (string[head] & 0xc0) == 0x80)
    head--;
  while ((string[tail] & 0xc0) == 0x80)
    tail++;
  ifit_text kept = {0};
  ifit_text_printf(&kept, "%.*s…%s", (int)head, string, string + tail);
  ifit_text_markup(text, ifit_text_view(&kept));
  text->failed |= kept.failed;
  ifit_text_free(&kept);
}
