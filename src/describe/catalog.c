#include "describe/catalog.h"

#include "io/file.h"
#include "param/json.h"

static void describe_folder(const char *data_folder, const char *name, Text *text) {
  char *folder = text_format("%s/%s", data_folder, name);
  Strings files = file_list(folder, ".json");
  ARRAY_EACH (file, &files) {
    char *path = text_format("%s/%s", folder, *file);
    Text source = {0};
    Value scene = {0};
    Report ignored = {0};
    if (file_read(path, 1 << 20, &source, &ignored))
      json_parse(path, source.data, source.length, &scene, &ignored);
    const Value *description = value_get(&scene, "description");
    if (value_get(&scene, "version") && description && description->string)
      text_printf(text, "  %-13.*s %s\n", (int)(strlen(*file) - strlen(".json")), *file,
                  description->string);
    report_clear(&ignored);
    value_free(&scene);
    text_free(&source);
    free(path);
  }
  strings_free(&files);
  free(folder);
}

void catalog_describe(const char *data_folder, Text *text) {
  text_put(text, "Scenes:\n");
  describe_folder(data_folder, "scenes", text);
  text_put(text, "\nExamples:\n");
  describe_folder(data_folder, "scenes/examples", text);
}
