/* What one part of a mesh is made of, once the object's own parameters have had their say: the
 * program that draws it, and what that program is given. */
#pragma once

#include "render/frame.h"
#include "world/appearance.h"

typedef struct Coating {
  const Model *model;
  const Appearance *appearance;
  const MeshPart *part;
  const Image *const *maps;
  const char *surface_shader, *vertex_shader; /* The author's file, if it has that function. */
  bool is_cut_out, is_blended, is_glass;
  bool is_transparent; /* Some of it may let light through, for whatever reason. */
  bool may_be_solid;   /* Some of it may not. */
  double alpha, cutoff;
} Coating;

Coating coating_of(const Frame *frame, const Model *model, const Appearance *appearance, int part);
/* As far as it does not depend on an author's shader. */
Coating coating_without_shaders(const Model *model, const Appearance *appearance, int part);
/* The one material that it comes to, with the coating's images as its maps. */
Material coating_material(const Coating *coating);
/* Whether what is seen through it changes color. */
bool coating_tints(const Coating *coating);
/* Whether its shadow depends on its material. */
static inline bool coating_shapes_shadow(const Coating *coating) {
  return coating->is_cut_out || coating->is_transparent;
}

/* Fills the slots for its lit program and its shadow's. */
void coating_want(Frame *frame, const Coating *coating, const char *vertex, Programs *programs,
                  int lit_slot, int shadow_slot);
/* Keeps its images on the GPU. */
void coating_keep(const Frame *frame, const Coating *coating);
void coating_set(const Frame *frame, const Coating *coating, const Program *program);
