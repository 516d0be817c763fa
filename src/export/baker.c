#include "export/baker.h"

#include "cli/output.h"
#include "display/headless.h"
#include "export/sheet.h"
#include "objects/registry.h"
#include "param/json.h"
#include "world/bake.h"

struct Baker {
  Keeper *keeper;
  const Options *options;
  World *world; /* Of the present call, since a replay may reload. */
  double period;
  Renderer *renderer;
  Headless *headless;      /* If it is not NULL, the renderer is the baker's own too. */
  char *name, *notes_path; /* The object's, and that of the JSON file. */
  const ObjectType *type;
  Bake bake;
  Sheet sheet;
  int64_t first, count; /* The first frame's number, and how many there have been. */
};

static const Place AT_OPTION = {.file = BAKE_OPTION};

static void list_maps(const Object *object, const char *before, Text *list) {
  for (int i = 0; i < object->type->map_count; i++)
    text_printf(list, "%s%s%s%s", list->length ? ", " : "", before, *before ? "." : "",
                object->type->maps[i].name);
}

static const BakeMap *find_map(World *world, const char *name, const char *wanted, Report *report) {
  const Object *object = world_find(world, name);
  Suggestion suggestion = {.typed = object ? wanted : name};
  for (int i = 0; object && i < object->type->map_count; i++) {
    if (strcmp(object->type->maps[i].name, wanted) == 0) return &object->type->maps[i];
    suggestion_offer(&suggestion, object->type->maps[i].name);
  }
  const int longest_list = 600;
  Text list = {0};
  if (object && object->type->map_count) {
    list_maps(object, "", &list);
    report_error(report, AT_OPTION, "\"%s\" has no map \"%s\" (it has %s)%s", name, wanted,
                 list.data, suggestion_is_close(&suggestion) ? suggestion_hint(&suggestion) : "");
  } else {
    ARRAY_EACH (each, &world->objects) list_maps(*each, (*each)->name, &list);
    report_error(report, AT_OPTION, "%s\"%s\"%s; the scene's maps are %.*s",
                 object ? "" : "there is no object ", name, object ? " has no maps" : "",
                 longest_list, text_string(&list));
  }
  text_free(&list);
  return NULL;
}

static bool check_map(const Baker *baker, Report *report) {
  const BakeMap *map = baker->bake.map;
  const Options *options = baker->options;
  if (options->square_side > 0 && !map->takes_square)
    return report_error(report, AT_OPTION,
                        "%s has an extent of its own, so it cannot go with --square",
                        options->bake);
  const uint64_t working_room = 8; /* In floats for each texel's channel. */
  uint64_t floats =
      (uint64_t)baker->bake.width * (uint64_t)baker->bake.height * (uint64_t)map->channels;
  return memory_has_room(memory_size(floats * sizeof(float) *
                                     (working_room + (uint64_t)baker->sheet.columns))) ||
         report_error(report, AT_OPTION, OUT_OF_MEMORY " for a map of this --size");
}

static bool check_files(const Baker *baker, Report *report) {
  char *first = output_path(baker->options->output, baker->first);
  bool is_free = keeper_claim_last(baker->keeper, first, report) && draft_try(first, report) &&
                 keeper_claim_last(baker->keeper, baker->notes_path, report) &&
                 draft_try(baker->notes_path, report);
  free(first);
  return is_free;
}

/* A script may have removed it. */
static bool find_object(Baker *baker, Report *report) {
  Object *object = baker->bake.object = world_find(baker->world, baker->name);
  if (!object || object->type != baker->type)
    return report_error(report, NOWHERE, "\"%s\" is gone, so the rest of its map cannot be baked",
                        baker->name);
  object_ready(baker->world, object);
  baker->bake.report = report;
  return true;
}

static Vec3 sun_of(const World *world) {
  DrawTypeList types = registry_draw_types();
  ARRAY_EACH (object, &world->objects) {
    for (int i = 0; i < types.count; i++)
      if (types.items[i]->type == (*object)->type && types.items[i]->key)
        return types.items[i]->key(*object);
  }
  return VEC3_UP;
}

static bool fill(Baker *baker, double blend) {
  Bake *bake = &baker->bake;
  bake->blend = blend, bake->time = baker->world->time - (1 - blend) * TICK_SECONDS;
  bake->sun = sun_of(baker->world);
  if (!bake->map->fill) return renderer_bake(baker->renderer, bake);
  bake->map->fill(bake);
  return true;
}

/* By the scene as it has loaded, so that runs which start at different times share one scale. */
static bool plan(Baker *baker, Report *report) {
  Bake *bake = &baker->bake;
  size_t count = (size_t)bake->width * (size_t)bake->height * (size_t)bake->map->channels;
  bake->texels = NEW(float, count);
  if (!find_object(baker, report) || !bake->map->plan(bake)) return false;
  if (bake->fits_range && fill(baker, 1)) {
    bake->low = bake->high = bake->texels[0];
    for (size_t i = 0; i < count; i++)
      bake->low = lesser(bake->low, bake->texels[i]),
      bake->high = greater(bake->high, bake->texels[i]);
  }
  if (bake->high <= bake->low) bake->high = bake->low + 1;
  return true;
}

static Bake bake_for(const Options *options, const BakeMap *map) {
  const int usual_side = 512, usual_panorama = 1024;
  Bake bake = {.map = map,
               options->width,
               options->height,
               .center = options->square_center,
               options->square_side,
               .is_clipped = output_format(options->output) == FORMAT_PNG};
  if (!options->has_size) {
    bake.height = map->is_panorama ? usual_panorama : usual_side;
    bake.width = bake.height * (1 + map->is_panorama);
  }
  return bake;
}

/* So that a map needs no more of OpenGL, and no more of the scene's shaders, than it uses. */
static bool find_renderer(Baker *baker, Report *report) {
  if (baker->bake.map->fill || baker->renderer) return true;
  baker->headless = headless_open(NULL, report);
  if (baker->headless)
    baker->renderer = renderer_create(&baker->world->host->sources, registry_draw_types(),
                                      baker->options->quality);
  return baker->headless != NULL;
}

static void baker_free(Baker *baker) {
  if (baker->headless) renderer_destroy(baker->renderer);
  headless_close(baker->headless);
  free(baker->bake.texels);
  free(baker->name);
  free(baker->notes_path);
  free(baker);
}

Baker *baker_open(Keeper *keeper, World *world, Renderer *renderer, int64_t frames,
                  Report *report) {
  const Options *options = keeper->options;
  const char *dot = strchr(options->bake, '.');
  Baker *baker = NEW(Baker, 1);
  *baker = (Baker){keeper,
                   options,
                   world,
                   world->period,
                   renderer,
                   .name = text_format("%.*s", (int)(dot - options->bake), options->bake),
                   output_map_notes(options->output),
                   .first = options_frames(options).first};
  const BakeMap *map = find_map(world, baker->name, dot + 1, report);
  if (map) baker->type = world_find(world, baker->name)->type, baker->bake = bake_for(options, map);
  if (map &&
      (!options->has_sheet || sheet_lay_out(&baker->sheet, baker->bake.width, baker->bake.height,
                                            frames, options->columns, report)) &&
      check_map(baker, report) && check_files(baker, report) && find_renderer(baker, report) &&
      plan(baker, report))
    return baker;
  baker_free(baker);
  return NULL;
}

bool baker_has_frame(Baker *baker, int64_t number, uint64_t fingerprint) {
  char *path = output_path(baker->options->output, number);
  bool is_written =
      fingerprint && image_is_written(path, baker->bake.width, baker->bake.height, fingerprint);
  baker->count += is_written;
  free(path);
  return is_written;
}

static MapShape shape_of(const Bake *bake, uint64_t mark) {
  return (MapShape){bake->width, bake->height, bake->map->channels, !bake->is_clipped, bake->low,
                    bake->high,  mark};
}

static bool write_frame(const Baker *baker, const char *path, uint64_t mark, Report *report) {
  MapFile file;
  map_file_open(&file, shape_of(&baker->bake, mark));
  map_file_add_rows(&file, baker->bake.texels, baker->bake.height);
  return map_file_close(&file, path, report);
}

/* A single image waits for the end, as a sheet does. */
bool baker_add(Baker *baker, World *world, double blend, int64_t number, uint64_t fingerprint,
               Report *report) {
  baker->world = world;
  if (!find_object(baker, report) || !fill(baker, blend)) return false;
  baker->count++;
  if (baker->options->has_sheet)
    sheet_add(&baker->sheet, shape_of(&baker->bake, 0), baker->bake.texels);
  if (!output_is_numbered(baker->options->output)) return true;
  char *path = output_path(baker->options->output, number);
  bool is_written =
      keeper_claim(baker->keeper, path, report) && write_frame(baker, path, fingerprint, report);
  free(path);
  return is_written;
}

static bool is_loop(const Baker *baker) {
  const double slack = 1e-6;
  double period = baker->period, laps = (double)baker->count / baker->options->fps / period;
  return baker->bake.map->is_still ||
         (period > 0 && laps > 0.5 && fabs(laps - round(laps)) < slack);
}

static Value notes_of(const Baker *baker) {
  const Bake *bake = &baker->bake;
  Value notes = {.kind = VALUE_OBJECT};
  value_push(&notes, "map", value_string(baker->options->bake));
  value_push(&notes, "size", value_numbers((double[]){bake->width, bake->height}, 2));
  value_push(&notes, "channels", value_number(bake->map->channels));
  if (!bake->map->is_panorama) {
    value_push(&notes, "center", value_numbers((double[]){bake->center.x, bake->center.y}, 2));
    value_push(&notes, "side", value_number(bake->side));
  }
  value_push(&notes, "tiles", value_bool(bake->tiles));
  if (bake->map->unit) value_push(&notes, "unit", value_string(bake->map->unit));
  value_push(&notes, "range", value_numbers((double[]){bake->low, bake->high}, 2));
  value_push(&notes, "fps", value_number(baker->options->fps));
  value_push(&notes, "frames", value_number((double)baker->count));
  if (output_is_numbered(baker->options->output))
    value_push(&notes, "first_frame", value_number((double)baker->first));
  value_push(&notes, "loops", value_bool(is_loop(baker)));
  if (baker->options->has_sheet) {
    value_push(&notes, "columns", value_number(baker->sheet.columns));
    value_push(&notes, "rows", value_number(baker->sheet.rows));
  }
  return notes;
}

static bool write_notes(const Baker *baker, Report *report) {
  Value notes = notes_of(baker);
  Text text = {0};
  json_write_indented(&notes, 0, &text);
  text_put(&text, "\n");
  bool is_written = file_write(baker->notes_path, text.data, text.length, report);
  text_free(&text);
  value_free(&notes);
  return is_written;
}

bool baker_close(Baker *baker, bool is_whole, Report *report) {
  if (!baker) return true;
  const Options *options = baker->options;
  char *path = output_is_numbered(options->output) ? NULL : output_path(options->output, 0);
  bool keeps = is_whole && baker->count > 0,
       is_free = keeps && keeper_claim_last(baker->keeper, baker->notes_path, report) &&
                 (!path || keeper_claim_last(baker->keeper, path, report)),
       is_written =
           sheet_close(&baker->sheet, is_free && options->has_sheet ? path : NULL, report) &&
           is_free && (!path || options->has_sheet || write_frame(baker, path, 0, report)) &&
           write_notes(baker, report);
  if (is_written && baker->count > 1 && baker->period == 0 && !baker->bake.map->is_still)
    report_warning(
        AT_OPTION,
        "the scene has no period, so the map does not loop; give --loop SECONDS for one that does");
  free(path);
  baker_free(baker);
  return is_written || !keeps;
}
