// A blade.
#include "plant.glsl"

void main() {
  int segments = int(u_batch.x);
  int vertex = gl_VertexID % (2 * segments + 1);
  float across = vertex == 2 * segments ? 0.0 : float(vertex & 1) * 2.0 - 1.0;
  Plant plant = find_plant(2 * segments + 1);
  // Far blades differ less, or they would read as noise.
  float own = (plant.clump.w + plant.own.w - 1.0) * (1.0 - 0.6 * saturate(2.0 * plant.away / u_field.z));
  vec3 tips = tip_color(the_cover, plant.broad, own) * (0.85 + 0.3 * plant.own.y);

  // Those that remain at a distance are wider, so that together they hide as much.
  float widening = max(plant.away / u_field.y, 1.0);
  // Vertices gather toward the tip, where a blade curves most.
  float along = saturate(1.0 - pow(float(segments - vertex / 2) / float(segments), 1.3));
  float outline = mix(1.0 - pow(along, 14.0), (1.0 - along * along) * (0.8 + along), u_habit.x);
  if (segments == 1) outline *= 1.45; // One triangle has that much less area than a blade.
  float width = u_blade.y * outline * mix(0.75, 1.25, plant.own.x) * widening;
  Stem stem = bend_stem(plant, u_blade.x * plant.stature * sqrt(plant.size), along, 1.0);
  vec3 color = mix(the_cover.root_color, tips, smoothstep(-0.1, 0.85, along + 0.5 * stem.flatness));
  float facing_eye = mix(0.35, 0.9, saturate(widening - 1.0)) * (1.0 - stem.flatness * 0.7);

  // A blade turns part of the way toward the eye, so that none is ever seen edge on.
  vec3 to_eye = -unit(stem.position);
#ifdef SHADOW_PASS
  to_eye = the_sky.key;
#endif
  vec3 square_on = unit(cross(stem.tangent, to_eye));
  vec3 side = unit(mix(stem.side * (dot(stem.side, square_on) < 0.0 ? -1.0 : 1.0), square_on, facing_eye));
  vec3 position = stem.position + side * (across * 0.5 * width * plant.size);

  // Close up each blade has its own light and shade; far off they melt into the canopy's.
  Light light = light_at(position);
  vec3 normal = cross(stem.side, stem.tangent);
  normal = unit(faceforward(normal, -to_eye, normal) + side * (across * 0.45));
  float facing = dot(normal, light.toward);
  float gloss = pow(saturate(dot(normal, unit(to_eye + light.toward))), 30.0) * 0.2 * along;
  vec3 alone = color * (saturate(facing) * 0.85 + 0.1) + color * vec3(1.25, 1.15, 0.5) * saturate(-facing) * (0.3 + 0.7 * fifth_power(saturate(-dot(to_eye, light.toward)))) + gloss;
  vec3 together = canopy_response(color, plant.ground_normal, to_eye, light.toward, stem.bowed * along);
  float far = smoothstep(0.03, 0.6, plant.away / u_field.z);
  float buried = the_cover.opacity * (1.0 - 0.85 * far) * (1.0 - 0.8 * stem.flatness * plant.own.z);
  float open = mix(1.0, mix(0.05, 1.0, smoothstep(0.1, 1.05, along * plant.stature)), buried);
  emit(position, light, color, mix(alone, together, 0.3 + 0.7 * far) * three_quarters_power(open), open);
  v_medium.w = across;
}
