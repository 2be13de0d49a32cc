/* Numbers in binary files. */
#ifndef IFIT_TABLE_FORMATS_BYTES_H
#define IFIT_TABLE_FORMATS_BYTES_H

#include <stdbool.h>
#include <stdint.h>

/* The least significant byte comes first. */
static inline uint32_t ifit_u16(const void *at) {
  const unsigned char *bytes = at;
  return bytes[0] | (uint32_t)bytes[1] << 8;
}

static inline uint32_t ifit_u32(const void *at) {
  return ifit_u16(at) | ifit_u16((const char *)at + 2) << 16;
}

static inline uint32_t ifit_u32_in_order(const void *at, bool big_endian) {
  return big_endian ? __builtin_bswap32(ifit_u32(at)) : ifit_u32(at);
}

#endif
