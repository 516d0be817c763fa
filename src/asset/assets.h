/* A cache of images and meshes, shared by every world. An asset is read again only when one of its
 * files has changed, and is freed soon after its last user lets go. */
#pragma once

#include "asset/gray_image.h"
#include "asset/mesh.h"

typedef struct Assets Assets;
typedef enum Shape { SHAPE_BOX, SHAPE_SPHERE } Shape;

Assets *assets_create(Sources *sources);
void assets_destroy(Assets *assets);

/* Each of these needs an assets_release. Those that read a file return NULL on failure. */
const Image *assets_image(Assets *assets, const char *path, Report *report);
const Image *assets_opaque_image(Assets *assets, const char *path, Report *report);
const GrayImage *assets_gray_image(Assets *assets, const char *path, Report *report);
const Mesh *assets_mesh(Assets *assets, const char *path, Report *report);
const Mesh *assets_shape(Assets *assets, Shape shape);
/* Ignores what it did not hand out, such as NULL or an image inside a mesh. */
void assets_release(Assets *assets, const void *asset);
