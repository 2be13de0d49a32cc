#include "core/format.h"

#include <locale.h>
#include <stdio.h>

int ifit_format_into(char *buffer, size_t size, const char *format, va_list arguments) {
  const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
  if (!plain)
    return -1;
  const locale_t callers = uselocale(plain);
  va_list copy;
  va_copy(copy, arguments);
  const int length = vsnprintf(buffer, size, format, copy);
  va_end(copy);
  uselocale(callers);
  freelocale(plain);
  return length;
}
