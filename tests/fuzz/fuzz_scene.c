/* A scene file either plays or is refused with a reason. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  Host host;
  fuzz_host_open(&host);
  InputFile file = input_file_open(bytes, size);
  World *world = load_world(&host, file.path);
  if (world) play_briefly(world);
  world_destroy(world);
  fclose(file.stream);
  fuzz_host_close(&host);
  return 0;
}
