// The surface's slope and foam at a place, before ripples and fine bumps. It is worked out for each
// pixel, or at the lowest quality for each vertex.
#include "waves.glsl"
#include "ocean.glsl"

struct Skin {
  vec2 slope;
  float lost;      // The variance of the slopes that were too fine to keep.
  float thin;      // From 0 to 1 toward a crest that light can shine through.
  float churned;   // Foam that is being made, and foam that has been left.
  float lingering;
  vec2 carried;    // How far the water has come from where it rests.
  float open;      // From 0 in shallows or a lee to 1 on the open sea.
  float dashing;   // The height of the waves that would dash against something here.
};

#ifdef OCEAN
// The chop's few waves would look woven from afar, or in a strong wind. There the first cascade, which
// has their wavelengths, takes their place.
Skin skin_at(vec2 rest, vec3 position, Heave heave, Shallows shallows, float cell) {
  const float STORM_RIPPLES = 0.014; // The variance of their slopes.
  float stood_in = max(smoothstep(7.0, 22.0, length(position)), saturate(2.0 * the_ocean.whitecaps));
  Patch chop = waves_at(rest, cell);
  vec3 area = cross(chop.dv, chop.du);
  Ruffle ruffle = ruffle_at(position.xz, heave, shallows, sqrt(stood_in), 1.3 * cell);
  float kept = sqrt(1.0 - stood_in) * shallows.kept.x;
  float high = (position.y - this_water().level) / (the_ocean.deviation + 0.15);
  return Skin(ruffle.slope - area.xz / area.y * kept, ruffle.lost + chop.lost * kept * kept + STORM_RIPPLES * the_ocean.whitecaps,
              max(saturate(0.3 * high + 0.17 * ruffle.crest) * smoothstep(0.03, 0.5, the_ocean.deviation) * max(shallows.kept.y, shallows.kept.z), shallows.lip),
              max(1.5 * ruffle.whitecap, shallows.foam), ruffle.trail, heave.shifts.zw + shallows.carried, shallows.kept.y,
              (the_ocean.deviation * shallows.kept.z + shallows.height) * smoothstep(0.3, 1.0, shallows.depth));
}
#else
// Foam gathers where written waves squeeze the surface.
Skin skin_at(vec2 rest, float cell) {
  const float WHITE_SQUEEZE = 0.5, CLEAR_SQUEEZE = 0.76;
  Patch sea = waves_at(rest, cell);
  vec3 area = cross(sea.dv, sea.du);
  return Skin(-area.xz / max(area.y, 0.05), sea.lost, 0.0, 0.8 * (1.0 - smoothstep(WHITE_SQUEEZE, CLEAR_SQUEEZE, area.y)), 0.0, vec2(0), 0.0, 0.0);
}
#endif
