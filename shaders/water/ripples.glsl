// What the tables of src/sim/ripples.h add to a Patch, which must be declared first.
#ifndef RIPPLES
#define RIPPLES 0
#endif

#if RIPPLES > 0
uniform sampler2DArray u_ripples;
uniform vec4 u_ripple_places[RIPPLES]; // The origin's place in a layer, the layer's scale, and the size of a cell.

// Height, slope in x and z, and foam.
vec4 ripples_at(int layer, vec2 place, float cell) {
  vec4 map = u_ripple_places[layer];
  return textureLod(u_ripples, vec3(map.xy + place * map.z, layer), log2(max(cell / map.w, 1.0)));
}
#endif

// Ripples ride on top of the waves, and are taken to be too small to feel their stretching.
Patch with_ripples(Patch sea, float cell) {
#if RIPPLES > 0
  vec4 ripple = vec4(0);
  for (int layer = 0; layer < RIPPLES; layer++) {
    float spacing = u_ripple_places[layer].w;
    vec2 apart = vec2(0.5 * spacing, 0);
    vec2 by_x = (ripples_at(layer, sea.at.xz + apart.xy, cell).yz - ripples_at(layer, sea.at.xz - apart.xy, cell).yz) / spacing;
    ripple += ripples_at(layer, sea.at.xz, cell);
    sea.duu.y += by_x.x;
    sea.duv.y += by_x.y;
    sea.dvv.y += (ripples_at(layer, sea.at.xz + apart.yx, cell).z - ripples_at(layer, sea.at.xz - apart.yx, cell).z) / spacing;
  }
  sea.ripple = length(ripple.yz);
  sea.wake = min(ripple.w, 1.0);
  sea.at.y += ripple.x;
  sea.du.y += dot(ripple.yz, sea.du.xz);
  sea.dv.y += dot(ripple.yz, sea.dv.xz);
#endif
  return sea;
}
