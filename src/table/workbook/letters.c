#include "table/workbook/letters.h"

#include "core/words.h"

void ifit_text_add_utf16(ifit_text *text, unsigned unit) {
  unit = unit == 0 ? ' ' : (unit & 0xf800) == 0xd800 ? 0xfffd : unit;
  const size_t count = unit < 0x80 ? 1 : unit < 0x800 ? 2 : 3;
  char bytes[3];
  for (size_t i = count; i-- > 1; unit >>= 6)
    bytes[i] = (char)(0x80 | (unit & 0x3f));
  bytes[0] = (char)(count == 1 ? unit : (0xf00 >> count) | unit);
  ifit_text_append(text, bytes, count);
}

static void add_greek(ifit_text *text, char letter) {
  /* Two bytes for each letter from a to z. */
  static const char small[] = "αβχδεφγηιϕκλµνοπθρστυϖωξψζ",
                    capital[] = "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ";
  const size_t place = (size_t)(ifit_lower(letter) - 'a');
  ifit_text_append(text, (letter >= 'a' ? small : capital) + 2 * place, 2);
}

void ifit_text_add_shown(ifit_text *text, const char *bytes, size_t count, bool symbol) {
  if (!symbol && !memchr(bytes, 0xef, count)) {
    ifit_text_append(text, bytes, count);
    return;
  }
  for (const char *at = bytes, *end = bytes + count; at < end; at++) {
    const bool pasted = end - at > 2 && ifit_begins(at, end, "\xef\x81") &&
                        ifit_is_letter((char)(0x40 | (at[2] & 0x3f)));
    at += pasted ? 2 : 0;
    if (pasted || (symbol && ifit_is_letter(*at)))
      add_greek(text, (char)(0x40 | (*at & 0x3f)));
    else
      ifit_text_append(text, at, 1);
  }
}
