#pragma once

#include "export/glb.h"
#include "render/materials.h"

/* Returns its index. An author's shader has no part in it. */
int glb_add_material(Glb *glb, const Coating *coating);
