#include "app/fingerprint.h"

#include "asset/fonts.h"
#include "base/random.h"
#include "platform/system.h"

static uint64_t hash_own_file(uint64_t hash, const char *path, bool *is_unknown) {
  const size_t most_bytes = 1 << 30;
  Text bytes = {0};
  Report ignored = {0};
  *is_unknown |= !file_read(path, most_bytes, &bytes, &ignored);
  hash = hash_bytes(hash, bytes.data, bytes.length);
  report_clear(&ignored);
  text_free(&bytes);
  return hash;
}

static uint64_t hash_own_folder(uint64_t hash, const char *folder, bool *is_unknown) {
  Strings names = file_list(folder, "");
  ARRAY_EACH (name, &names) {
    char *path = text_format("%s/%s", folder, *name);
    hash = hash_string(hash, *name);
    if (file_is_folder(path)) hash = hash_own_folder(hash, path, is_unknown);
    if (file_is_regular(path)) hash = hash_own_file(hash, path, is_unknown);
    free(path);
  }
  strings_free(&names);
  return hash;
}

/* NULL unless `path` starts with the first `length` bytes of `start`. */
static const char *after(const char *path, const char *start, size_t length) {
  return strncmp(path, start, length) == 0 ? path + length : NULL;
}

static const char *within_data(const Session *session, const char *path) {
  const char *data = session->host.sources.data_folder;
  return after(path, data, strlen(data));
}

/* A file's name, without the way to the scene's folder or to the player's. */
static const char *short_name(const Session *session, const char *path) {
  const char *scene = session->scene_path,
             *own = after(path, scene, (size_t)(path_name(scene) - scene)),
             *shipped = within_data(session, path);
  return own && !path_root_length(own) ? own : shipped ? shipped : path;
}

static uint64_t hash_options(uint64_t hash, const Session *session) {
  const Options *options = session->options;
  const double numbers[] = {
      options->width,      options->height,      options->quality,         options->fps,
      options->shutter,    options->samples,     options->trust,           options->replay != NULL,
      options->period,     options->transparent, options->square_center.x, options->square_center.y,
      options->square_side};
  hash = hash_add(hash_bytes(hash, numbers, sizeof numbers), session->world->seed);
  if (options->bake) hash = hash_string(hash, options->bake);
  ARRAY_EACH (override, &session->setup.overrides)
    hash = value_hash(&override->value,
                      hash_string(hash_string(hash, override->object), override->param));
  ARRAY_EACH (script, &options->scripts) hash = hash_string(hash, short_name(session, *script));
  return hash_string(hash, short_name(session, session->scene_path));
}

/* A process reads only those of the player's shaders that its own frames need, so all count. */
Fingerprint fingerprint_begin(const Session *session) {
  Fingerprint fingerprint = {0};
  char *shaders = text_format("%s/shaders", session->host.sources.data_folder);
  char *program = system_program();
  uint64_t player = hash_own_file(0, program, &fingerprint.is_unknown);
  fingerprint.fixed =
      hash_options(hash_own_folder(player, shaders, &fingerprint.is_unknown), session);
  free(program);
  free(shaders);
  return fingerprint;
}

uint64_t fingerprint_of_world(const Session *session) {
  return session->options->trust ? world_hash(session->world) : 0;
}

/* A sum, because the order in which includes are found depends on which frames were drawn. */
static void count_file(Fingerprint *fingerprint, Session *session, const char *path) {
  const char *shipped = within_data(session, path);
  if (shipped && after(shipped, "/shaders/", strlen("/shaders/")) && !strstr(shipped, "..")) return;
  Sources *sources = &session->host.sources;
  Text bytes = {0};
  Report ignored = {0};
  fingerprint->is_unknown |= !file_is_regular(path) ||
                             !sources_read(sources, path, LIMIT_ASSET_FILE, &bytes, &ignored) ||
                             !sources_probe(sources, path);
  fingerprint->files +=
      hash_bytes(hash_string(0, short_name(session, path)), bytes.data, bytes.length);
  report_clear(&ignored);
  text_free(&bytes);
}

static uint64_t hash_fonts(Fingerprint *fingerprint, const Session *session) {
  bool has_text = false;
  ARRAY_EACH (object, &session->world->objects)
    has_text |= param_find(&(*object)->type->params, "font") >= 0;
  if (has_text && !fingerprint->fonts)
    fingerprint->fonts = fonts_hash_all(session->host.sources.data_folder);
  return has_text ? fingerprint->fonts : 0;
}

uint64_t fingerprint_now(Fingerprint *fingerprint, Session *session, uint64_t of_world) {
  const Sources *sources = &session->host.sources;
  for (int i = 0; fingerprint->counted < sources->used.count && i < sources->used.count; i++)
    if (sources->used.items[i].order >= fingerprint->counted)
      count_file(fingerprint, session, sources->used.items[i].path);
  fingerprint->counted = sources->used.count;
  if (fingerprint->is_unknown || sources->has_changed) return 0;
  uint64_t hash = hash_add(hash_add(fingerprint->fixed, fingerprint->files), of_world);
  return hash_add(hash, hash_fonts(fingerprint, session)) | 1;
}
