#include "export/exr_frame.h"

#include "asset/exr_write.h"
#include "asset/image_write.h"
#include "base/random.h"
#include "param/json.h"

/* By the names of Blender's passes, which Nuke shows as layers. */
static const ExrChannel CHANNELS[] = {{"R", true},        {"G", true},        {"B", true},
                                      {"A", true},        {"Z", false},       {"Normal.X", true},
                                      {"Normal.Y", true}, {"Normal.Z", true}, {"IndexOB.X", false}};
static const float NO_DEPTH = 1e10F; /* As Blender has it. */

/* What the load declared is counted from 1 in the order of the names. What a callback has added
 * goes by its name alone, which is all that two parts of a film are sure to agree on. */
static int number_of(const Object *object) {
  const int most = 32767; /* That Blender's ID Mask takes. */
  int index = 0, count = object->world->declarations.count;
  if (ARRAY_FIND(&object->world->declarations, object->name, &index)) return index + 1;
  uint64_t room = (uint64_t)(count < most / 2 ? most - count : 256 * most);
  return count + 1 + (int)(hash_string(0, object->name) % room);
}

void legend_take(Legend *legend, const Renderer *renderer) {
  Value names = {.kind = VALUE_OBJECT};
  legend->numbers.count = 0;
  for (int id = 0; id < renderer_id_count(renderer); id++) {
    const Object *object = renderer_object_with_id(renderer, id);
    int number = object ? number_of(object) : 0;
    ARRAY_PUSH(&legend->numbers, (float)number);
    if (object) value_put(&names, object->name, value_number(number));
  }
  legend->names.length = 0;
  json_write(&names, &legend->names);
  value_free(&names);
}

void legend_apply(const Legend *legend, LayerTexel *layers, size_t count) {
  for (LayerTexel *texel = layers; texel < layers + count; texel++)
    texel->id = legend->numbers.items[clamp_int((int)texel->id, 0, legend->numbers.count - 1)];
}

void legend_free(Legend *legend) {
  ARRAY_FREE(&legend->numbers);
  text_free(&legend->names);
}

static void unfold_normal(const LayerTexel *texel, float *normal) {
  float x = texel->normal[0], z = texel->normal[1], y = 1 - fabsf(x) - fabsf(z),
        fold = y < 0 ? -y : 0;
  x -= copysignf(fold, x), z -= copysignf(fold, z);
  float scale = texel->ahead > 0 ? 1 / sqrtf(x * x + y * y + z * z) : 0;
  normal[0] = x * scale, normal[1] = y * scale, normal[2] = z * scale;
}

bool exr_frame_write(const char *path, ExrFrame frame, Report *report) {
  enum { COUNT = COUNT_OF(CHANNELS) };
  MarkText mark = image_mark(frame.mark);
  const ExrNote notes[] = {{EXR_MARK, frame.mark ? mark.text : NULL}, {"objects", frame.names}};
  Text file = {0};
  ExrWriter *writer = exr_begin((ExrShape){frame.width, frame.height, CHANNELS, COUNT, notes,
                                           COUNT_OF(notes), frame.fps, .is_quick = true},
                                &file);
  float(*row)[COUNT] = memory_new((size_t)frame.width, sizeof *row);
  for (int y = 0; y < frame.height; y++) {
    for (int x = 0; x < frame.width; x++, frame.light += 4, frame.layers++) {
      memcpy(row[x], frame.light, sizeof(float[4]));
      row[x][4] = frame.layers->ahead > 0 ? frame.layers->ahead : NO_DEPTH;
      unfold_normal(frame.layers, &row[x][5]);
      row[x][8] = frame.layers->id;
    }
    exr_add_row(writer, row[0]);
  }
  free(row);
  return image_write_and_free(path, exr_end(writer), &file, report);
}
