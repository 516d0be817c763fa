/* The input as a shader to expand and to prune, and then as a driver's log about that shader. */
#include "fuzz.h"
#include "gpu/glsl_stages.h"
#include "gpu/shader_log.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  Sources sources;
  ShaderSource source = {0};
  Report report = {0};
  InputFile file = input_file_open(bytes, size);
  sources_init(&sources, ".");
  reach_add_file(&sources.reach, file.path);
  shader_source_begin(&source, false, "QUALITY=1 SHADOW_PASS");
  bool added = shader_source_add(&source, &sources, file.path, &report);
  REQUIRE(added != report_failed(&report));
  glsl_keep_reachable(&source, 0,
                      glsl_defines_entry(&source, "vertex", "Vertex") ? "vertex" : "main");

  /* A driver's line numbers mean something only if each line has one place. */
  int lines = 0;
  for (size_t i = 0; i < source.text.length; i++) lines += source.text.data[i] == '\n';
  REQUIRE(lines == source.lines.count && strlen(source.text.data) == source.text.length);

  Text log = {0};
  text_add(&log, (const char *)bytes, size);
  report_clear(&report);
  shader_log_explain(&source, log.data, file.path, &report);
  REQUIRE(report_failed(&report));

  text_free(&log);
  report_clear(&report);
  shader_source_free(&source);
  sources_free(&sources);
  fclose(file.stream);
  return 0;
}
