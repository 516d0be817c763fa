#pragma once

#include "export/glb.h"
#include "world/appearance.h"

/* Returns its index, or -1 if it has nothing to draw. It has a morph target for each of its rig's
 * weights, and a skin if it has clips. `model` has the images of its parts, and both that and
 * `appearance` may be NULL. */
int glb_add_mesh(Glb *glb, const Mesh *mesh, const Model *model, const Appearance *appearance);
/* Its joints are the nodes from `first_joint` on. */
int glb_add_skin(Glb *glb, const Rig *rig, int first_joint);
