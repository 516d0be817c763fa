#include "asset/polygons.h"

#include <tuple>

namespace {

struct Flat {
  double x, y;
  bool operator==(const Flat &other) const { return x == other.x && y == other.y; }
};

// Above 0 for a turn to the left.
double turn(Flat a, Flat b, Flat c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

// The polygon as seen from its front.
std::vector<Flat> flatten(const std::vector<Vec3> &corners) {
  Vec3 area = {};
  for (size_t i = 2; i < corners.size(); i++)
    area = vec3_add(
        area, vec3_cross(vec3_sub(corners[i - 1], corners[0]), vec3_sub(corners[i], corners[0])));
  double most = std::max({fabs(area.x), fabs(area.y), fabs(area.z)});
  std::vector<Flat> flat;
  flat.reserve(corners.size());
  for (Vec3 at : corners)
    flat.push_back(fabs(area.x) == most   ? Flat{at.y, copysign(1, area.x) * at.z}
                   : fabs(area.y) == most ? Flat{at.z, copysign(1, area.y) * at.x}
                                          : Flat{at.x, copysign(1, area.z) * at.y});
  return flat;
}

// Meisters 1975. Only a corner that turns inward can lie in an ear.
bool clip_ears(const std::vector<Flat> &flat, const std::vector<uint32_t> &inward,
               std::vector<uint32_t> &triangles, double &effort) {
  auto count = static_cast<uint32_t>(flat.size());
  std::vector<uint32_t> next(count), previous(count);
  std::vector<bool> is_clipped(count);
  for (uint32_t i = 0; i < count; i++) next[i] = (i + 1) % count, previous[next[i]] = i;
  auto is_ear = [&](uint32_t tip) {
    Flat a = flat[previous[tip]], b = flat[tip], c = flat[next[tip]];
    if (turn(a, b, c) <= 0) return turn(a, b, c) == 0;
    effort -= static_cast<double>(inward.size());
    return std::none_of(inward.begin(), inward.end(), [&](uint32_t i) {
      Flat p = flat[i];
      return turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0 && !is_clipped[i] &&
             !(p == a || p == b || p == c);
    });
  };
  // A polygon that crosses itself may have no ear, and then any corner has to do.
  for (uint32_t tip = 0, left = count, misses = 0; left > 2 && --effort > 0; tip = next[tip]) {
    if (left > 3 && !is_ear(tip) && ++misses <= left) continue;
    triangles.insert(triangles.end(), {previous[tip], tip, next[tip]});
    next[previous[tip]] = next[tip], previous[next[tip]] = previous[tip];
    is_clipped[tip] = true;
    left--, misses = 0;
    tip = next[tip];
  }
  return effort > 0;
}

} // namespace

bool triangulate(const std::vector<Vec3> &corners, std::vector<uint32_t> &triangles,
                 double &effort) {
  auto count = static_cast<uint32_t>(corners.size());
  std::vector<uint32_t> inward;
  if (count > 3) {
    std::vector<Flat> flat = flatten(corners);
    for (uint32_t i = 0; i < count; i++)
      if (turn(flat[(i + count - 1) % count], flat[i], flat[(i + 1) % count]) < 0)
        inward.push_back(i);
    if (count > 4 && !inward.empty()) return clip_ears(flat, inward, triangles, effort);
  }
  uint32_t hub = inward.empty() ? 0 : inward[0];
  for (uint32_t i = 1; i + 1 < count; i++)
    triangles.insert(triangles.end(), {hub, (hub + i) % count, (hub + i + 1) % count});
  return true;
}

void make_normals(std::vector<MeshVertex> &vertices, const std::vector<uint32_t> &indices) {
  constexpr size_t MOST_NEIGHBORS = 256;
  const double least_alike = cos(radians(50));
  auto position = [&](uint32_t i) { return get_vec3(vertices[i].position); };
  auto key = [&](uint32_t i) { return std::tuple(position(i).x, position(i).y, position(i).z); };
  std::vector<uint32_t> bare;
  for (uint32_t i = 0; i < vertices.size(); i++)
    if (vec3_length(get_vec3(vertices[i].normal)) == 0) bare.push_back(i);
  if (bare.empty()) return;

  std::vector<Vec3> facing(vertices.size());
  for (size_t i = 0; i < indices.size(); i += 3) {
    Vec3 a = position(indices[i]), across = vec3_cross(vec3_sub(position(indices[i + 1]), a),
                                                       vec3_sub(position(indices[i + 2]), a));
    for (size_t k = i; k < i + 3; k++)
      facing[indices[k]] = direction_of(across, facing[indices[k]]);
  }
  std::stable_sort(bare.begin(), bare.end(),
                   [&](uint32_t a, uint32_t b) { return key(a) < key(b); });
  for (size_t first = 0, end = 0; first < bare.size(); first = end) {
    while (end < bare.size() && key(bare[end]) == key(bare[first])) end++;
    size_t step = 1 + (end - first) / MOST_NEIGHBORS;
    for (size_t i = first; i < end; i++) {
      Vec3 own = facing[bare[i]], sum = {};
      for (size_t other = first; other < end; other += step)
        if (vec3_dot(own, facing[bare[other]]) >= least_alike)
          sum = vec3_add(sum, facing[bare[other]]);
      put_vec3(vertices[bare[i]].normal, direction_of(sum, direction_of(own, {0, 1, 0})));
    }
  }
}
