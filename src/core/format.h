/* printf's formatting as in the C locale, whatever the host program's is. */
#ifndef IFIT_CORE_FORMAT_H
#define IFIT_CORE_FORMAT_H

#include <stdarg.h>
#include <stddef.h>

#define IFIT_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

/* vsnprintf, which leaves `arguments` unused. It is negative if it fails. */
int ifit_format_into(char *buffer, size_t size, const char *format, va_list arguments)
    IFIT_PRINTF(3, 0);

#endif
