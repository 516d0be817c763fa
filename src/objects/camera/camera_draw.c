#include "objects/camera/camera.h"
#include "render/frame.h"

static Lens lens(const Object *object) {
  const CameraParams *params = object->params;
  return (Lens){
      params->fov,      params->exposure,   params->bloom,       params->vignette,
      params->contrast, params->saturation, params->tint,        *(const char **)object->assets,
      params->uniforms, params->aperture,   camera_focus(object)};
}

const DrawType camera_draw_type = {.type = &camera_type, .lens = lens};
