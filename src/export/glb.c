#include "export/glb.h"

#include "base/random.h"
#include "cli/options.h"
#include "io/draft.h"
#include "param/json.h"

#include <errno.h>

static int find_known(const Glb *glb, uint64_t key) {
  int low = 0, high = glb->known.count;
  while (low < high) {
    int middle = (low + high) / 2;
    if (glb->known.items[middle].key < key)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

int glb_recall(const Glb *glb, uint64_t key) {
  int at = find_known(glb, key);
  return at < glb->known.count && glb->known.items[at].key == key ? glb->known.items[at].index : -1;
}

int glb_remember(Glb *glb, uint64_t key, int index) {
  GlbKnown known = {key, index};
  ARRAY_INSERT(&glb->known, find_known(glb, key), known);
  return index;
}

int glb_add(Glb *glb, GlbList list, const char *format, ...) {
  if (glb->counts[list]) text_put(&glb->lists[list], ",");
  va_list arguments;
  va_start(arguments, format);
  text_vprintf(&glb->lists[list], format, arguments);
  va_end(arguments);
  return glb->counts[list]++;
}

int glb_add_once(Glb *glb, GlbList list, const char *format, ...) {
  Text item = {0};
  va_list arguments;
  va_start(arguments, format);
  text_vprintf(&item, format, arguments);
  va_end(arguments);
  uint64_t key = hash_string(list, item.data);
  int index = glb_recall(glb, key);
  if (index < 0) index = glb_remember(glb, key, glb_add(glb, list, "%s", item.data));
  text_free(&item);
  return index;
}

static void pad(Text *text, size_t size, char filler) {
  while (size++ % 4) text_add(text, &filler, 1);
}

int glb_add_view(Glb *glb, const void *bytes, size_t size, GlbUse use) {
  uint64_t key = hash_bytes(GLB_LISTS + (uint64_t)use, bytes, size);
  int view = glb_recall(glb, key);
  if (view >= 0) return view;
  char target[32] = "";
  if (use) snprintf(target, sizeof target, ",\"target\":%d", (int)use);
  view = glb_add(glb, GLB_VIEWS, "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu%s}",
                 glb->bytes.length, size, target);
  text_add(&glb->bytes, bytes, size);
  pad(&glb->bytes, size, '\0');
  return glb_remember(glb, key, view);
}

static const char *type_of(int width) {
  return width > 4 ? "MAT4" : (const char *const[]){"SCALAR", "VEC2", "VEC3", "VEC4"}[width - 1];
}

static void put_bounds(Text *json, GlbData data) {
  float low[4] = {0}, high[4] = {0};
  const float *floats = data.items;
  for (int item = 0; floats && item < data.count; item++) {
    for (int i = 0; i < data.width; i++, floats++) {
      if (item == 0 || *floats < low[i]) low[i] = *floats;
      if (item == 0 || *floats > high[i]) high[i] = *floats;
    }
  }
  glb_put_floats(json, "min", low, data.width);
  glb_put_floats(json, "max", high, data.width);
}

int glb_add_data(Glb *glb, GlbData data) {
  size_t size = (size_t)data.count * (size_t)data.width * (data.kind == GLB_SHORTS ? 2 : 4);
  Text json = {0};
  text_printf(&json, "\"componentType\":%d,\"count\":%d,\"type\":\"%s\"", data.kind, data.count,
              type_of(data.width));
  if (data.items)
    text_printf(&json, ",\"bufferView\":%d", glb_add_view(glb, data.items, size, data.use));
  if (data.has_bounds) put_bounds(&json, data);
  int accessor = glb_add_once(glb, GLB_ACCESSORS, "{%s}", json.data);
  text_free(&json);
  return accessor;
}

int glb_lend_floats(Glb *glb, const float *floats, int count, int width) {
  GlbPiece piece = {floats, (size_t)count * (size_t)width * sizeof(float)};
  ARRAY_PUSH(&glb->lent, piece);
  glb->lent_size += piece.size;
  return glb_add(
      glb, GLB_ACCESSORS,
      "{\"bufferView\":%d,\"byteOffset\":%zu,\"componentType\":%d,\"count\":%d,\"type\":\"%s\"}",
      glb->counts[GLB_VIEWS], glb->lent_size - piece.size, GLB_FLOATS, count, type_of(width));
}

const char *glb_extension(Glb *glb, const char *name) {
  ARRAY_EACH (used, &glb->extensions) {
    if (strcmp(*used, name) == 0) return name;
  }
  ARRAY_PUSH(&glb->extensions, name);
  return name;
}

void glb_put_name(Text *json, const char *name) {
  Value string = value_string(name);
  text_put(json, ",\"name\":");
  json_write(&string, json);
  value_free(&string);
}

void glb_put_floats(Text *json, const char *key, const float *floats, int count) {
  text_printf(json, ",\"%s\":[", key);
  for (int i = 0; i < count; i++) text_printf(json, "%s%.9g", i ? "," : "", floats[i]);
  text_put(json, "]");
}

typedef ARRAY(GlbPiece) Pieces;

static void add_string(Pieces *pieces, const char *string) {
  ARRAY_PUSH(pieces, (GlbPiece){string, strlen(string)});
}

static void add_lists(const Glb *glb, Pieces *pieces) {
  static const char *const AROUND[GLB_LISTS][2] = {
      [GLB_NODES] = {",\"nodes\":[", "]"},
      [GLB_MESHES] = {",\"meshes\":[", "]"},
      [GLB_SKINS] = {",\"skins\":[", "]"},
      [GLB_CAMERAS] = {",\"cameras\":[", "]"},
      [GLB_MATERIALS] = {",\"materials\":[", "]"},
      [GLB_TEXTURES] = {",\"textures\":[", "]"},
      [GLB_IMAGES] = {",\"images\":[", "]"},
      [GLB_SAMPLERS] = {",\"samplers\":[", "]"},
      [GLB_ACCESSORS] = {",\"accessors\":[", "]"},
      [GLB_VIEWS] = {",\"bufferViews\":[", "]"},
      [GLB_LIGHTS] = {",\"extensions\":{\"KHR_lights_punctual\":{\"lights\":[", "]}}"},
      [GLB_CHANNELS] = {",\"animations\":[{\"name\":\"run\",\"channels\":[", "]"},
      [GLB_CURVES] = {",\"samplers\":[", "]}]"}};
  for (GlbList list = 0; list < GLB_LISTS; list++) {
    if (!glb->counts[list]) continue;
    add_string(pieces, AROUND[list][0]);
    add_string(pieces, glb->lists[list].data);
    add_string(pieces, AROUND[list][1]);
  }
}

static void write_opening(const Glb *glb, size_t binary_size, Text *json) {
  text_put(json, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"Eelgrass " EELGRASS_VERSION
                 "\"},\"scene\":0,\"scenes\":[{\"nodes\":[");
  for (int i = 0; i < glb->roots.count; i++)
    text_printf(json, "%s%d", i ? "," : "", glb->roots.items[i]);
  text_put(json, "]}]");
  for (int i = 0; i < glb->extensions.count; i++)
    text_printf(json, "%s\"%s\"%s", i ? "," : ",\"extensionsUsed\":[", glb->extensions.items[i],
                i + 1 < glb->extensions.count ? "" : "]");
  if (binary_size) text_printf(json, ",\"buffers\":[{\"byteLength\":%zu}]", binary_size);
}

static size_t size_of(const Pieces *pieces) {
  size_t size = 0;
  ARRAY_EACH (piece, pieces) size += piece->size;
  return size;
}

/* A device or a pipe is written as it is, since no draft can replace it. */
static bool write_pieces(const Pieces *pieces, const char *path, Report *report) {
  Draft draft = {0};
  Handle *stream = file_is_stream(path) ? handle_open(path, OPEN_APPEND) : NULL,
         *handle = stream                                              ? stream
                   : !file_is_stream(path) && draft_open(&draft, path) ? draft.handle
                                                                       : NULL;
  bool written = handle != NULL;
  ARRAY_EACH (piece, pieces) written = written && handle_write(handle, piece->bytes, piece->size);
  written = written && handle_flush(handle)
                ? stream || draft_commit(&draft, path, report)
                : report_error(report, (Place){.file = path}, "cannot write the file: %s",
                               disk_failure(errno));
  handle_close(stream);
  draft_close(&draft);
  return written;
}

/* Every system that the player runs on has glTF's order of bytes. */
bool glb_write(Glb *glb, const char *path, Report *report) {
  const uint32_t magic = 0x46546C67, version = 2, json_chunk = 0x4E4F534A, binary_chunk = 0x4E4942;
  size_t binary_size = glb->bytes.length + glb->lent_size;
  if (glb->lent_size)
    glb_add(glb, GLB_VIEWS, "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu}",
            glb->bytes.length, glb->lent_size);
  uint32_t head[5] = {magic, version, 0, 0, json_chunk},
           binary_head[2] = {(uint32_t)binary_size, binary_chunk};
  Text opening = {0}, ending = {0};
  Pieces pieces = {0};
  ARRAY_PUSH(&pieces, (GlbPiece){head, sizeof head});
  write_opening(glb, binary_size, &opening);
  add_string(&pieces, opening.data);
  add_lists(glb, &pieces);
  text_put(&ending, "}");
  pad(&ending, size_of(&pieces) + 1, ' ');
  add_string(&pieces, ending.data);
  head[3] = (uint32_t)(size_of(&pieces) - sizeof head);
  if (binary_size) ARRAY_PUSH(&pieces, (GlbPiece){binary_head, sizeof binary_head});
  ARRAY_PUSH(&pieces, (GlbPiece){glb->bytes.data, glb->bytes.length});
  ARRAY_EACH (piece, &glb->lent) ARRAY_PUSH(&pieces, *piece);
  head[2] = (uint32_t)size_of(&pieces);
  bool written =
      size_of(&pieces) <= INT32_MAX
          ? write_pieces(&pieces, path, report)
          : report_error(report, (Place){.file = path},
                         "its meshes and motion come to over the 2 GB that a glTF can hold");
  text_free(&opening);
  text_free(&ending);
  ARRAY_FREE(&pieces);
  return written;
}

void glb_free(Glb *glb) {
  for (GlbList list = 0; list < GLB_LISTS; list++) text_free(&glb->lists[list]);
  ARRAY_FREE(&glb->known);
  ARRAY_FREE(&glb->roots);
  ARRAY_FREE(&glb->extensions);
  ARRAY_FREE(&glb->lent);
  text_free(&glb->bytes);
}
