/* The input as a function of a script, which is never called, in a folder that --pack is given.
 * So the pack has what the text alone seems to name, and must have nothing from beyond its reach.
 */
#include "fuzz.h"
#include "pack/pack.h"

#define TOP "build/fuzz/packing/files/"
#define SECRET "-- Out of reach."

static const char *const FILES[][2] = {
    {TOP "private.lua", SECRET},
    {TOP "own/scene.json", "{\"version\": 1, \"scripts\": [\"main.lua\"]}"},
    {TOP "own/lib/waves.lua", "return require 'lib.deep'"},
    {TOP "own/lib/deep/init.lua", "return 'look.glsl'"},
    {TOP "own/look.glsl", "#include \"lib/part.glsl\"\n"},
    {TOP "own/lib/part.glsl", "\n"},
    {TOP "own/frames/01.png", "?"},
    {TOP "own/frames/sky_px.png", "?"},
    {TOP "own/raft.obj", "mtllib raft.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n"},
    {TOP "own/raft.mtl", "newmtl a\n"}};

static void check_members(const Text *zip, const LimitSet *limits) {
  Archive archive = {0};
  REQUIRE(archive_read(&archive, zip, limits, "a.zip", &(Report){0}));
  ARRAY_EACH (member, &archive.members) REQUIRE(strcmp(text_string(&member->bytes), SECRET) != 0);
  archive_free(&archive);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  static bool has_files;
  for (int i = 0; !has_files && i < COUNT_OF(FILES); i++)
    REQUIRE(file_write(FILES[i][0], FILES[i][1], strlen(FILES[i][1]), &(Report){0}));
  has_files = true;
  char *code = text_format("local function later(...) %.*s\nend", (int)size, (const char *)bytes);
  free(put_file(TOP "own", "main.lua", code, strlen(code)));
  Options options = {.scene = TOP "own/scene.json",
                     .width = 1,
                     .height = 1,
                     .threads = 1,
                     .frames = 1,
                     .fps = TICKS_PER_SECOND,
                     .limits = limits_usual()};
  limit_scripts(&options.limits);
  Text zip = {0};
  Report report = {0};
  bool packed = pack_bytes(&options, ".", &zip, &report);
  REQUIRE(packed != report_failed(&report));
  if (packed) check_members(&zip, &options.limits);
  report_clear(&report);
  text_free(&zip);
  free(code);
  return 0;
}
