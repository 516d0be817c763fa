/* The input as a glTF, a zero byte, and its buffer. */
#include "mesh.h"

#include "base/random.h"

#include <ctype.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  return fuzz_mesh("a.gltf", "a.bin", bytes, size);
}

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed);

/* Most changes to JSON only break its syntax. This mostly changes a number, or else the buffer. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed) {
  static const char *const NUMBERS[] = {"-1",         "0",
                                        "1",          "2",
                                        "3",          "4",
                                        "5",          "6",
                                        "8",          "12",
                                        "0.5",        "255",
                                        "256",        "5120",
                                        "5121",       "5123",
                                        "5125",       "5126",
                                        "65536",      "2147483647",
                                        "4294967296", "9007199254740992",
                                        "1e-40",      "3e38",
                                        "1e999"};
  Random random = {seed};
  const uint8_t *zero = memchr(bytes, 0, size);
  size_t text = zero ? (size_t)(zero - bytes) + 1 : size;
  double choice = random_unit(&random);
  if (choice < 0.4 && text < size) {
    LLVMFuzzerMutate(bytes + text, size - text, size - text);
    return size;
  }
  size_t start = (size_t)(random_unit(&random) * (double)text);
  while (start < text && !isdigit(bytes[start])) start++;
  size_t end = start;
  while (end < text && isdigit(bytes[end])) end++;
  const char *number = NUMBERS[(int)(random_unit(&random) * COUNT_OF(NUMBERS))];
  size_t length = strlen(number), grown = size - (end - start) + length;
  if (choice > 0.85 || start == end || grown > most) return LLVMFuzzerMutate(bytes, size, most);
  memmove(bytes + start + length, bytes + end, size - end);
  for (size_t i = 0; i < length; i++) bytes[start + i] = (uint8_t)number[i];
  return grown;
}
