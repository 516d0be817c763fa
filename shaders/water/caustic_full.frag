#include "refraction.glsl"

uniform vec4 u_mesh;

in vec2 v_rest;
in vec2 v_point;
in float v_flux;
in float v_det;
flat in float v_corner_det;
out vec4 o_color;

void main() {
  // The triangle's area on the surface over its area here. Near a fold only this conserves light.
  mat2 rest_rate = mat2(dFdx(v_rest), dFdy(v_rest));
  float texel = dFdx(v_point.x);
  o_color = light_of(v_flux * abs(determinant(rest_rate)), texel * texel);
  // Where the corners' determinants agree within a factor of 2, no fold is near. The light is smooth
  // there, and the true root is safe to solve for.
  vec2 det_slope = vec2(dFdx(v_det), dFdy(v_det)) * inverse(rest_rate);
  if ((abs(det_slope.x) + abs(det_slope.y)) * u_mesh.z < 0.5 * abs(v_corner_det)) {
#ifdef REFINE
    Landing root = solve_near(v_point, v_rest, u_mesh.z, 0.05 * abs(texel));
    float det = determinant(root.jacobian);
    if (abs(det - v_det) < 0.5 * abs(v_det)) o_color = light_of(root.flux, det);
#else
    o_color = light_of(v_flux, v_det);
#endif
  }
}
