#include "asset/assets.h"

#include <string.h>

enum { MOST_IMAGE_BYTES = 256 << 20 };
typedef enum AssetKind { ASSET_IMAGE, ASSET_MESH, ASSET_SHAPE } AssetKind;

typedef struct Asset {
  AssetKind kind;
  const char *key;
  ReadFiles files;
  int users;
  Image image;
  Mesh mesh;
} Asset;

struct Assets {
  Sources *sources;
  ARRAY(Asset *) all;
};

Assets *assets_create(Sources *sources) {
  Assets *assets = NEW(Assets, 1);
  assets->sources = sources;
  return assets;
}

static void free_asset(Asset *asset) {
  image_free(&asset->image);
  mesh_free(&asset->mesh);
  ARRAY_FREE(&asset->files);
  free(asset);
}

void assets_destroy(Assets *assets) {
  ARRAY_EACH (asset, &assets->all) free_asset(*asset);
  ARRAY_FREE(&assets->all);
  free(assets);
}

static bool is_current(Assets *assets, const Asset *asset) {
  ARRAY_EACH (file, &asset->files) {
    sources_probe(assets->sources, file->path);
    if (!file_stamps_equal(file->stamp, file_stamp(file->path))) return false;
  }
  return true;
}

/* An asset whose only user is the caller is new, and still to be filled. */
static Asset *acquire(Assets *assets, AssetKind kind, const char *key) {
  ARRAY_EACH (each, &assets->all) {
    if ((*each)->kind != kind || strcmp((*each)->key, key) != 0 || !is_current(assets, *each))
      continue;
    (*each)->users++;
    return *each;
  }
  Asset *asset = NEW(Asset, 1);
  *asset = (Asset){.kind = kind, .key = sources_intern(assets->sources, key), .users = 1};
  ARRAY_PUSH(&assets->all, asset);
  return asset;
}

void assets_release(Assets *assets, const void *asset) {
  for (int i = 0; i < assets->all.count; i++) {
    Asset *each = assets->all.items[i];
    if ((asset != &each->image && asset != &each->mesh) || --each->users > 0) continue;
    ARRAY_REMOVE(&assets->all, i);
    free_asset(each);
    return;
  }
}

const Image *assets_image(Assets *assets, const char *path, Report *report) {
  Asset *asset = acquire(assets, ASSET_IMAGE, path);
  if (asset->users > 1) return &asset->image;
  ARRAY_PUSH(&asset->files, (ReadFile){asset->key, file_stamp(path)});
  Text bytes = {0};
  bool read = file_read(path, MOST_IMAGE_BYTES, &bytes, report) &&
              image_decode(&asset->image, bytes.data, bytes.length, path, report);
  text_free(&bytes);
  if (read) return &asset->image;
  assets_release(assets, &asset->image);
  return NULL;
}

const Mesh *assets_mesh(Assets *assets, const char *path, Report *report) {
  Asset *asset = acquire(assets, ASSET_MESH, path);
  if (asset->users > 1 || mesh_import(&asset->mesh, assets->sources, path, &asset->files, report))
    return &asset->mesh;
  assets_release(assets, &asset->mesh);
  return NULL;
}

const Mesh *assets_shape(Assets *assets, Shape shape) {
  Asset *asset = acquire(assets, ASSET_SHAPE, shape == SHAPE_BOX ? "box" : "sphere");
  if (asset->users == 1) (shape == SHAPE_BOX ? mesh_make_box : mesh_make_sphere)(&asset->mesh);
  return &asset->mesh;
}
