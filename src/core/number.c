#include "core/number.h"

#include "core/words.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum {
  MOST_EXACT_POWER = 22,   /* of ten, in a double */
  MOST_WORD_DIGITS = 19,   /* that always fit 64 bits */
  DECIDING_DIGITS = 770,   /* later ones can only break a tie */
  HUGE_EXPONENT = 1 << 26, /* beyond the length of any line, so it need not grow further */
  MOST_WORD_FIVES = 27,    /* 5^27 is the last power that fits 63 bits */
  PRINTED_DIGITS = 9,
  MOST_PRINTED_DIGITS = 17, /* these tell any two doubles apart */
};

static const double powers_of_ten[MOST_EXACT_POWER + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static double times_power_of_ten(double value, long power) {
  return power < 0 ? value / powers_of_ten[-power] : value * powers_of_ten[power];
}

/* Wraps round after 19 digits; the caller counts them. */
static const char *scan_digits(const char *at, const char *end, uint64_t *digits) {
  uint64_t sum = *digits;
  for (; at < end && ifit_is_digit(*at); at++)
    sum = 10 * sum + (uint64_t)(*at - '0');
  *digits = sum;
  return at;
}

static const char *scan_exponent(const char *start, const char *end, long *exponent) {
  if (start == end || (*start != 'e' && *start != 'E'))
    return start;
  const char *at = start + 1;
  const bool negative = at < end && *at == '-';
  if (at < end && (negative || *at == '+'))
    at++;
  if (at == end || !ifit_is_digit(*at))
    return start;
  long size = 0;
  for (; at < end && ifit_is_digit(*at); at++)
    if (size < HUGE_EXPONENT)
      size = 10 * size + (*at - '0');
  *exponent += negative ? -size : size;
  return at;
}

#ifdef __SIZEOF_INT128__
__extension__ typedef unsigned __int128 two_words;

static uint64_t power_of_five(long power) {
  uint64_t result = 1;
  for (uint64_t square = 5; power > 0; power /= 2, square *= square)
    result *= power % 2 ? square : 1;
  return result;
}
#endif

/* Numbers of 17 digits are too long for doubles, but d 10^e = (d 5^e) 2^e is exact in 128-bit
 * integers. For e < 0 the quotient has at least 64 bits, and a remainder sets the last of them so
 * that it is rounded the right way. */
static bool convert_wide(uint64_t digits, long exponent, double *value) {
#ifdef __SIZEOF_INT128__
  if (digits == 0 || labs(exponent) > MOST_WORD_FIVES)
    return false;
  const uint64_t fives = power_of_five(labs(exponent));
  if (exponent >= 0) {
    *value = ldexp((double)((two_words)digits * fives), (int)exponent);
    return true;
  }
  const int shift = 63 + __builtin_clzll(digits);
  const two_words dividend = (two_words)digits << shift, quotient = dividend / fives;
  const bool inexact = quotient * fives != dividend;
  *value = ldexp((double)(quotient | inexact), (int)exponent - shift);
  return true;
#else
  (void)digits, (void)exponent, (void)value;
  return false;
#endif
}

/* strtod gets digits and an exponent but no decimal mark, so the locale has no say. */
static double convert_slowly(const char *at, const char *end, long exponent) {
  char plain[DECIDING_DIGITS + 32] = "0";
  size_t count = 1;
  bool inexact = false;
  for (; at < end; at++) {
    if (!ifit_is_digit(*at) || (count == 1 && *at == '0'))
      continue;
    if (count < DECIDING_DIGITS) {
      plain[count++] = *at;
    } else {
      inexact |= *at != '0';
      exponent++;
    }
  }
  snprintf(plain + count, sizeof plain - count, "%de%ld", inexact, exponent - 1);
  return strtod(plain, NULL);
}

static size_t significant_digits(const char *at, const char *end) {
  size_t count = 0;
  for (; at < end; at++)
    count += ifit_is_digit(*at) && (count > 0 || *at != '0');
  return count;
}

size_t ifit_number_scan_marked(const char *bytes, size_t length, char mark, double *value) {
  if (length == 0)
    return 0;
  const char *const end = bytes + length, *const first = bytes + (*bytes == '-' || *bytes == '+');
  uint64_t digits = 0;
  const char *last = scan_digits(first, end, &digits);
  long count = last - first, exponent = 0;
  if (last < end && *last == mark) {
    const char *fraction = last + 1;
    last = scan_digits(fraction, end, &digits);
    exponent = fraction - last;
    count -= exponent;
  }
  if (count == 0)
    return 0;
  const char *after = scan_exponent(last, end, &exponent);
  const bool whole =
      count <= MOST_WORD_DIGITS || significant_digits(first, last) <= MOST_WORD_DIGITS;
  double size = 0;
  /* Where the digits and the power of ten are both exact doubles, one operation rounds correctly.
   */
  if (whole && digits <= UINT64_C(1) << 53 && labs(exponent) <= MOST_EXACT_POWER)
    size = times_power_of_ten((double)(int64_t)digits, exponent);
  else if (!whole || !convert_wide(digits, exponent, &size))
    size = convert_slowly(first, last, exponent);
  if (isinf(size))
    return 0;
  *value = *bytes == '-' ? -size : size;
  return (size_t)(after - bytes);
}

size_t ifit_number_scan(const char *bytes, size_t length, double *value) {
  return ifit_number_scan_marked(bytes, length, '.', value);
}

/* The whole number nearest to size 10^power, or the even one of two; it must be from 1 to 2e18.
 * With size = m 2^e that is m 5^power 2^(e + power), which is exact in 128 bits. */
static bool scale_exactly(double size, int power, uint64_t *nearest) {
#ifdef __SIZEOF_INT128__
  if (abs(power) > MOST_WORD_FIVES)
    return false;
  int twos = 0;
  two_words above = (uint64_t)(frexp(size, &twos) * 0x1p53), below = 1;
  *(power < 0 ? &below : &above) *= power_of_five(abs(power));
  twos += power - 53;
  *(twos < 0 ? &below : &above) <<= abs(twos);
  *nearest = (uint64_t)(power >= 0 && twos < 0 ? above >> -twos : above / below);
  *nearest += 2 * (above - *nearest * below) + *nearest % 2 > below;
  return true;
#else
  (void)size, (void)power, (void)nearest;
  return false;
#endif
}

/* The first `count` digits, rounded, and the power of ten that the first stands for. */
static bool round_to_digits(double size, int count, uint64_t *digits, int *exponent) {
  const double log10_of_2 = 0.30102999566398120;
  const uint64_t too_long = (uint64_t)powers_of_ten[count];
  /* It is right, or 1 too low. Rounding up may also add a digit, but not both at once. */
  *exponent = (int)(ilogb(size) * log10_of_2 + 400) - 400;
  return scale_exactly(size, count - 1 - *exponent, digits) &&
         (*digits < too_long || scale_exactly(size, count - 1 - ++*exponent, digits));
}

/* Writes the digits with `before` of them ahead of the point, and no trailing zeros after it. */
static char *put_digits(char *out, uint64_t digits, int count, int before) {
  char spelled[MOST_PRINTED_DIGITS] = {0};
  for (int i = count - 1; i >= 0; i--, digits /= 10)
    spelled[i] = (char)('0' + digits % 10);
  while (count > 1 && count > before && spelled[count - 1] == '0')
    count--;
  if (before <= 0) {
    *out++ = '0';
    *out++ = '.';
    for (int i = before; i < 0; i++)
      *out++ = '0';
  }
  for (int i = 0; i < count; i++) {
    if (i > 0 && i == before)
      *out++ = '.';
    *out++ = spelled[i];
  }
  return out;
}

void ifit_text_rounded(ifit_text *text, double value, int count) {
  uint64_t digits = 0;
  int exponent = 0;
  if (count > MOST_PRINTED_DIGITS || !isfinite(value) ||
      (value != 0 && !round_to_digits(fabs(value), count, &digits, &exponent))) {
    ifit_text_printf(text, "%.*g", count, value);
    return;
  }
  char spelled[32] = "-";
  const bool scientific = exponent < -4 || exponent >= count;
  char *out =
      put_digits(spelled + (signbit(value) != 0), digits, count, scientific ? 1 : exponent + 1);
  if (scientific) {
    *out++ = 'e';
    *out++ = exponent < 0 ? '-' : '+';
    *out++ = (char)('0' + abs(exponent) / 10);
    *out++ = (char)('0' + abs(exponent) % 10);
  }
  ifit_text_append(text, spelled, (size_t)(out - spelled));
}

void ifit_text_number(ifit_text *text, double value) {
  ifit_text_rounded(text, value, PRINTED_DIGITS);
}

void ifit_text_full_number(ifit_text *text, double value, double slack) {
  const size_t start = text->length;
  ifit_text_number(text, value);
  for (int digits = 15; digits <= MOST_PRINTED_DIGITS && !text->failed; digits++) {
    double back = NAN;
    ifit_number_scan(text->data + start, text->length - start, &back);
    if (fabs(back - value) <= slack * fabs(value))
      return;
    text->length = start;
    ifit_text_rounded(text, value, digits);
  }
}
