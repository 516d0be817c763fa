/* Ambient occlusion from the scene's depth and normals (McGuire, Mara and Luebke 2012), worked out
 * at half size. It takes away only the share of a pixel that its shader has offered. */
#pragma once

#include "render/frame.h"

void occlusion_programs(Frame *frame, Programs *programs);
void occlusion_draw(Frame *frame, const Programs *programs);
