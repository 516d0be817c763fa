#include "kd_tree.h"

#include <nanoflann.hpp>

namespace {

struct Cloud {
  const float (*members)[6];
  size_t count;
  size_t kdtree_get_point_count() const { return count; }
  float kdtree_get_pt(size_t index, size_t axis) const { return members[index][axis]; }
  template <class Box> bool kdtree_get_bbox(Box &) const { return false; }
};

// Sums as the search goes, so that no list of neighbours is made or sorted.
struct Summer {
  using DistanceType = float;
  const float (*members)[6];
  const float *self;
  float sight2, spacing2;
  NeighborSums sums;

  static bool full() { return true; }
  float worstDist() const { return sight2; }
  static void sort() {}
  bool addPoint(float distance2, uint32_t index) {
    if (distance2 <= 0 || distance2 >= sight2) return true;
    const float *other = members[index];
    float crowding =
        distance2 < spacing2 ? (spacing2 - distance2) / (distance2 + 0.02F * spacing2) : 0;
    sums.near++;
    for (int axis = 0; axis < 3; axis++) {
      sums.velocity[axis] += other[3 + axis];
      sums.push[axis] += (self[axis] - other[axis]) * crowding;
    }
    return true;
  }
};

} // namespace

void kd_tree_sums(const float (*members)[6], int count, float sight, float spacing,
                  NeighborSums *sums) {
  const size_t leaf_size = 20;
  Cloud cloud{members, static_cast<size_t>(count)};
  nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Cloud>, Cloud, 3> tree(
      3, cloud, {leaf_size});
  for (int i = 0; i < count; i++) {
    Summer summer{members, members[i], sight * sight, spacing * spacing, {}};
    tree.findNeighbors(summer, members[i], {});
    sums[i] = summer.sums;
  }
}
