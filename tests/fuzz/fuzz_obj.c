/* The input as an OBJ, a zero byte, and its materials. */
#include "mesh.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  return fuzz_mesh("a.obj", "a.mtl", bytes, size);
}
