#include "asset/assets.h"

#include <string.h>

typedef enum AssetKind {
  ASSET_IMAGE,
  ASSET_OPAQUE_IMAGE,
  ASSET_GRAY_IMAGE,
  ASSET_MESH,
  ASSET_SHAPE
} AssetKind;

typedef struct Asset {
  AssetKind kind;
  const char *key;
  ReadFiles files;
  int users;
  Image image;
  GrayImage gray;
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
  image_free_gray(&asset->gray);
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
    if ((asset != &each->image && asset != &each->gray && asset != &each->mesh) ||
        --each->users > 0)
      continue;
    ARRAY_REMOVE(&assets->all, i);
    free_asset(each);
    return;
  }
}

/* Bytes that may still be loaded. */
static size_t room_left(const Assets *assets) {
  size_t used = 0, most = assets->sources->limits.most[LIMIT_ASSET_MEMORY];
  ARRAY_EACH (each, &assets->all) {
    const Asset *asset = *each;
    used += image_footprint(&asset->image) + mesh_footprint(&asset->mesh) +
            (size_t)asset->gray.width * (size_t)asset->gray.height * sizeof(uint16_t);
  }
  return used < most ? most - used : 0;
}

static Asset *acquire_image(Assets *assets, AssetKind kind, const char *path, Report *report) {
  Asset *asset = acquire(assets, kind, path);
  if (asset->users > 1) return asset;
  ARRAY_PUSH(&asset->files, (ReadFile){asset->key, file_stamp(path)});
  Text bytes = {0};
  ImageFile file = {&bytes, path, &assets->sources->limits, room_left(assets)};
  bool read = file_read_within(path, file.limits, LIMIT_ASSET_FILE, &bytes, report) &&
              (kind == ASSET_GRAY_IMAGE
                   ? image_decode_gray(&asset->gray, file, report)
                   : image_decode(&asset->image, file, kind == ASSET_OPAQUE_IMAGE, report));
  text_free(&bytes);
  if (read) return asset;
  assets_release(assets, &asset->image);
  return NULL;
}

const Image *assets_image(Assets *assets, const char *path, Report *report) {
  Asset *asset = acquire_image(assets, ASSET_IMAGE, path, report);
  return asset ? &asset->image : NULL;
}

const Image *assets_opaque_image(Assets *assets, const char *path, Report *report) {
  Asset *asset = acquire_image(assets, ASSET_OPAQUE_IMAGE, path, report);
  return asset ? &asset->image : NULL;
}

const GrayImage *assets_gray_image(Assets *assets, const char *path, Report *report) {
  Asset *asset = acquire_image(assets, ASSET_GRAY_IMAGE, path, report);
  return asset ? &asset->gray : NULL;
}

const Mesh *assets_mesh(Assets *assets, const char *path, Report *report) {
  Asset *asset = acquire(assets, ASSET_MESH, path);
  if (asset->users > 1 ||
      mesh_import(&asset->mesh, assets->sources, path, room_left(assets), &asset->files, report))
    return &asset->mesh;
  assets_release(assets, &asset->mesh);
  return NULL;
}

const Mesh *assets_shape(Assets *assets, Shape shape) {
  Asset *asset = acquire(assets, ASSET_SHAPE, shape == SHAPE_BOX ? "box" : "sphere");
  if (asset->users == 1) (shape == SHAPE_BOX ? mesh_make_box : mesh_make_sphere)(&asset->mesh);
  return &asset->mesh;
}
