/* Rounding down, for inner loops. */
#pragma once

#include <stdint.h>

/* `floor` is a call to the library on processors that lack an instruction for it. */
static inline int64_t whole_part(double x) {
  int64_t whole = (int64_t)x;
  return whole - (x < (double)whole);
}
