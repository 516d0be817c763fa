#include "describe/new_scene.h"

#include "describe/describe.h"
#include "io/file.h"

enum { MOST_TEMPLATE_BYTES = 1 << 20 };

/* A file is copied from scenes/starter/, or written from the tables. */
static const struct {
  const char *name;
  void (*describe)(TypeList types, Text *text);
} FILES[] = {{"scene.json", NULL},
             {"main.lua", NULL},
             {".luarc.json", NULL},
             {".vscode/settings.json", NULL},
             {".eelgrass/scene.schema.json", describe_schema},
             {".eelgrass/eelgrass.lua", describe_stubs}};

bool new_scene_create(const char *folder, const char *data_folder, TypeList types, Report *report) {
  char *paths[COUNT_OF(FILES)];
  Text contents[COUNT_OF(FILES)] = {{0}};
  bool ready = true;
  for (int i = 0; i < COUNT_OF(FILES); i++) {
    paths[i] = text_format("%s%s%s", folder, text_ends_with(folder, "/") ? "" : "/", FILES[i].name);
    char *template = text_format("%s/scenes/starter/%s", data_folder, FILES[i].name);
    if (FILES[i].describe)
      FILES[i].describe(types, &contents[i]);
    else
      ready = ready && file_read(template, MOST_TEMPLATE_BYTES, &contents[i], report);
    if (ready && file_stamp(paths[i]).inode)
      ready =
          report_error(report, (Place){.file = paths[i]},
                       "this is already there, and --new overwrites nothing; name another folder");
    free(template);
  }
  for (int i = 0; i < COUNT_OF(FILES); i++) {
    ready = ready && file_write(paths[i], contents[i].data, contents[i].length, report);
    text_free(&contents[i]);
  }
  if (ready) fprintf(stderr, "Made %s. Play it, and it reloads whenever you save.\n", paths[0]);
  for (int i = 0; i < COUNT_OF(FILES); i++) free(paths[i]);
  return ready;
}
