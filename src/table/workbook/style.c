#include "table/workbook/style.h"

#include "core/number.h"
#include "core/units.h"
#include "core/words.h"

#include <float.h>
#include <math.h>
#include <strings.h>

typedef struct {
  long id;
  ifit_cell_style style;
} named_format;

static void extend_suffix(ifit_cell_style *style, const char *bytes, size_t count) {
  for (size_t i = 0, length = strlen(style->suffix); i < count; i++)
    if (length + 1 < sizeof style->suffix && (length > 0 || bytes[i] != ' ')) {
      style->suffix[length++] = bytes[i];
      style->suffix[length] = '\0';
    }
}

/* Keeps a suffix that is a unit, in brackets or not, or that has letters and so might be one. */
static ifit_cell_style judge_suffix(ifit_cell_style style) {
  char *text = style.suffix;
  size_t length = strlen(text);
  while (length > 0 && text[length - 1] == ' ')
    text[--length] = '\0';
  if (length > 2 && strchr("([", *text) && strchr(")]", text[length - 1])) {
    memmove(text, text + 1, length -= 2);
    text[length] = '\0';
  }
  bool lettered = false;
  for (size_t i = 0; i < length; i++)
    lettered |= ifit_is_letter(text[i]) || (unsigned char)text[i] >= 0x80 || text[i] == '%';
  ifit_unit unit;
  if (!lettered && strcmp(text, "\"") != 0)
    *text = '\0';
  else if (!ifit_is_digit(*text) && ifit_unit_parse(text, length, IFIT_PURE, &unit))
    style.shown = IFIT_SHOWN_WITH_UNIT;
  return style;
}

/* Only the first section counts, which is that for positive numbers. */
static ifit_cell_style style_of_code(const char *code) {
  ifit_cell_style style = {0};
  for (const char *at = code; *at && *at != ';'; at++) {
    const bool general = strncasecmp(at, "General", strlen("General")) == 0;
    if (*at == '"' || (*at == '[' && !strchr("hHsS", at[1]))) {
      const char *end = strchr(at + 1, *at == '"' ? '"' : ']');
      if (!end)
        break;
      if (*at == '"' || at[1] == '$') /* else a colour or a condition */
        extend_suffix(&style, at + 1 + (*at == '['),
                      *at == '"' ? (size_t)(end - at - 1) : strcspn(at + 2, "-]"));
      at = end;
    } else if (strchr("\\_*", *at) && at[1]) { /* one character, or its width in spaces */
      extend_suffix(&style, at + 1, *at == '\\');
      while (*at != '\\' && (at[2] & 0xc0) == 0x80)
        at++;
      at++;
    } else if (general || strchr("0#?@", *at)) {
      style = (ifit_cell_style){0};
      at += general ? strlen("General") - 1 : 0;
    } else if (*at == ',' && !*style.suffix) {
      style.thousands++;
    } else if (*at == '%') {
      return (ifit_cell_style){.shown = IFIT_SHOWN_PERCENT};
    } else if (strchr("yYdDhHmMsS", *at)) {
      return (ifit_cell_style){.shown = IFIT_SHOWN_DATE};
    } else {
      extend_suffix(&style, at, *at != '.' || *style.suffix);
    }
  }
  return judge_suffix(style);
}

static ifit_cell_style style_of_format(const ifit_styles *styles, long id) {
  const named_format *formats = (const named_format *)styles->formats.data;
  for (size_t i = 0; i < styles->formats.length / sizeof *formats; i++)
    if (formats[i].id == id)
      return formats[i].style;
  /* The formats that are built in, which a workbook does not spell out. */
  if (id == 9 || id == 10)
    return (ifit_cell_style){.shown = IFIT_SHOWN_PERCENT};
  const bool date = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) ||
                    (id >= 50 && id <= 58);
  return (ifit_cell_style){.shown = date ? IFIT_SHOWN_DATE : IFIT_SHOWN_PLAIN};
}

bool ifit_is_symbol_font(const char *name) {
  return strcasecmp(name, "Symbol") == 0 || strcasecmp(name, "Symbol MT") == 0 ||
         strcasecmp(name, "Standard Symbols PS") == 0;
}

static bool add(ifit_text *list, const void *item, size_t size, size_t most, const char *what,
                ifit_error *error) {
  if (list->length == most * size)
    return ifit_reject(error, "more than %zu %s; export the sheet as CSV", most, what);
  ifit_text_append(list, item, size);
  return !list->failed || ifit_no_memory(error);
}

bool ifit_styles_add_font(ifit_styles *styles, bool symbol, ifit_error *error) {
  return add(&styles->fonts, &(char){(char)symbol}, 1, IFIT_MOST_STYLES, "fonts", error);
}

bool ifit_styles_add_format(ifit_styles *styles, long id, const char *code, ifit_error *error) {
  const named_format added = {id, style_of_code(code)};
  return add(&styles->formats, &added, sizeof added, IFIT_MOST_FORMATS, "number formats", error);
}

bool ifit_styles_add(ifit_styles *styles, long format, size_t font, ifit_error *error) {
  ifit_cell_style style = style_of_format(styles, format);
  style.symbol = ifit_styles_font_is_symbol(styles, font);
  return add(&styles->styles, &style, sizeof style, IFIT_MOST_STYLES, "cell styles", error);
}

bool ifit_styles_font_is_symbol(const ifit_styles *styles, size_t font) {
  return font < styles->fonts.length && styles->fonts.data[font];
}

const ifit_cell_style *ifit_styles_get(const ifit_styles *styles, size_t index) {
  static const ifit_cell_style plain = {0};
  const ifit_cell_style *all = (const ifit_cell_style *)styles->styles.data;
  return index < styles->styles.length / sizeof *all ? &all[index] : &plain;
}

void ifit_styles_free(ifit_styles *styles) {
  ifit_text_free(&styles->fonts);
  ifit_text_free(&styles->formats);
  ifit_text_free(&styles->styles);
}

void ifit_spell_as_shown(const ifit_cell_style *style, double value, ifit_text *text) {
  if (style->shown == IFIT_SHOWN_DATE) {
    ifit_text_printf(text, "a date or time of day (%.10g)", value);
  } else if (style->shown == IFIT_SHOWN_PERCENT) {
    ifit_text_full_number(text, 100 * value, DBL_EPSILON);
    ifit_text_add(text, "%");
  } else if (style->shown == IFIT_SHOWN_WITH_UNIT) {
    ifit_text_full_number(text, value / pow(1000, style->thousands), 0);
    ifit_text_printf(text, " %s", style->suffix);
  } else {
    ifit_text_full_number(text, value, 0);
  }
}
