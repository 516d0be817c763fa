/* The input as a GLB. */
#include "mesh.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  return fuzz_mesh("a.glb", NULL, bytes, size);
}
