#include "app/choose.h"

#include "describe/catalog.h"
#include "io/data_folder.h"
#include "io/file.h"
#include "io/file_kind.h"
#include "platform/clock.h"
#include "platform/process.h"
#include "ui/chooser.h"

static const double FRAME_SECONDS = 1.0 / 30;

/* A folder stands for the scene that --new would have put in it. */
static bool is_scene(const char *path) {
  char *inside = text_format("%s/scene.json", path);
  bool is_one =
      file_is_regular(inside) ||
      (file_is_regular(path) && (text_ends_with(path, ".json") || text_ends_with(path, ".zip")));
  free(inside);
  return is_one;
}

char *take_dropped_scene(Window *window, Strings *models, Text *refusal) {
  Strings paths = window_take_dropped(window);
  char *scene = NULL;
  for (int i = 0; i < paths.count && !scene; i++)
    if (is_scene(paths.items[i])) scene = memory_string(paths.items[i]);
  ARRAY_EACH (path, &paths) {
    if (models && kind_is_mesh(file_kind(*path))) ARRAY_PUSH(models, memory_string(*path));
  }
  if (paths.count) refusal->length = 0;
  if (paths.count && !scene && !(models && models->count))
    text_printf(
        refusal,
        "%s is not a scene. Drop a .json file, a .zip pack, or a folder with a scene.json.%s",
        path_name(paths.items[0]),
        models ? " An .obj, a .gltf or a .glb is added as a model." : "");
  strings_free(&paths);
  return scene;
}

static char *wait_for_choice(Window *window, Chooser *chooser, const Catalog *catalog) {
  Text refusal = {0};
  char *scene = NULL;
  for (int chosen = CHOSE_NOTHING; !scene && chosen == CHOSE_NOTHING &&
                                   !window_take_close(window) && !process_is_interrupted();) {
    double next = clock_seconds() + FRAME_SECONDS;
    int count = 0;
    const WindowEvent *events = window_poll(window, &count);
    for (int i = 0; i < count; i++) chooser_take_event(chooser, &events[i]);
    WindowSize size = window_size(window);
    if (size.width > 0 && size.height > 0) {
      chosen = chooser_draw(chooser, size, refusal.length ? refusal.data : NULL);
      window_swap(window);
    }
    scene = chosen >= 0 ? memory_string(catalog->items[chosen].path)
                        : take_dropped_scene(window, NULL, &refusal);
    clock_sleep(next - clock_seconds());
  }
  text_free(&refusal);
  return scene;
}

char *choose_scene(Window *window, const char *data_folder) {
  Catalog catalog = catalog_read(data_folder);
  Choice *choices = NEW(Choice, catalog.count);
  Strings pictures = {0};
  for (int i = 0; i < catalog.count; i++) {
    const ShippedScene *scene = &catalog.items[i];
    ARRAY_PUSH(&pictures, text_format("%s/docs/images/%s.jpg", data_folder, scene->name));
    choices[i] = (Choice){scene->name, scene->description, scene->heading, pictures.items[i]};
  }
  char *fonts = data_folder_built(data_folder, "fonts"),
       *font = text_format("%s/DejaVuSans.ttf", fonts);
  Chooser *chooser = chooser_create(window, choices, catalog.count, font);
  char *scene = chooser ? wait_for_choice(window, chooser, &catalog) : NULL;
  if (chooser) chooser_destroy(chooser);
  free(font);
  free(fonts);
  strings_free(&pictures);
  free(choices);
  catalog_free(&catalog);
  return scene;
}
