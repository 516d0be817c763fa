/* The choice of a wood's trees for a view, against asking every cell. */
#include "unit.h"

#include "objects/trees/tree_tiles.h"
#include "stage.h"

static const double THINNING = 300, REACH = 2500;

typedef struct Rig {
  Stage stage;
  const Object *wood;
  TreeTiles tiles;
} Rig;

static Rig *open_rig(void) {
  Rig *rig = NEW(Rig, 1);
  stage_open(&rig->stage);
  stage_write(&rig->stage, "scene.json",
              "{\"version\": 1, \"objects\": {\"land\": {\"type\": \"terrain\", \"amplitude\": 20, "
              "\"hill_size\": 200}, \"wood\": {\"type\": \"trees\", \"ground\": \"land\", "
              "\"density\": 0.01, \"heights\": [-8, 100], \"clearings\": [{\"x\": -300, \"z\": 0, "
              "\"radius\": 400}]}}}");
  assert_true(session_load(&rig->stage.session, LOAD_RESTART));
  rig->wood = world_follow(rig->stage.session.world, (Ref){"wood"}, ROLE_OBSTACLE);
  tree_tiles_tidy(&rig->tiles, rig->wood);
  return rig;
}

static void close_rig(Rig *rig) {
  tree_tiles_free(&rig->tiles);
  stage_close(&rig->stage);
  free(rig);
}

/* In every direction. */
static SeenTrees trees_round(Rig *rig, Vec3 eye) {
  View view = view_perspective((Pose){.position = eye}, 50, 160, 90);
  SeenTrees seen = {0};
  tree_tiles_search(&rig->tiles, rig->wood, (TreeSearch){&view, THINNING, REACH, 1, INFINITY, 1},
                    THINNING, &seen);
  tree_tiles_add_rest(&rig->tiles, &seen);
  return seen;
}

/* Its rings are 200 m wide. */
static int ring_of(Vec3 root, double height) {
  return (int)(vec3_length(vec3_step(root, VEC3_UP, height / 2)) / 200);
}

TEST(near_trees_are_all_there_and_far_ones_cover_as_much_as_all_would) {
  enum { RINGS = 8, CELLS = 175 };
  Rig *rig = open_rig();
  Vec3 eye = {70, 30, -40};
  double every[RINGS] = {0}, cover[RINGS] = {0}, count[RINGS] = {0};
  for (int row = -CELLS; row < CELLS; row++) {
    for (int column = -CELLS; column < CELLS; column++) {
      Tree tree;
      if (!trees_in_cell(rig->wood, column, row, &tree)) continue;
      int ring = ring_of(vec3_sub(tree.root, eye), tree.height);
      if (ring < RINGS) every[ring]++;
    }
  }
  SeenTrees seen = trees_round(rig, eye);
  ARRAY_EACH (tree, &seen) {
    int ring = ring_of(get_vec3(tree->root), tree->height);
    if (ring < RINGS) count[ring]++, cover[ring] += tree->widening * tree->widening;
  }
  assert_true(every[0] > 100 && count[0] == every[0] && cover[0] == every[0]);
  for (int ring = 1; ring < RINGS; ring++) assert_true(fabs(cover[ring] / every[ring] - 1) < 0.15);
  assert_true(count[RINGS - 1] < every[RINGS - 1] / 20);
  ARRAY_FREE(&seen);
  close_rig(rig);
}

/* Of the same tree in another list, or 0 if it is not there. */
static double widening_in(const SeenTrees *list, const SeenTree *tree) {
  ARRAY_EACH (other, list)
    if (other->quirk == tree->quirk && other->turn[0] == tree->turn[0]) return other->widening;
  return 0;
}

TEST(no_tree_pops_as_the_eye_moves) {
  Rig *rig = open_rig();
  SeenTrees lists[2] = {trees_round(rig, (Vec3){500, 30, 0}), trees_round(rig, (Vec3){502, 30, 1})};
  int changed = 0;
  for (int i = 0; i < 2; i++) {
    ARRAY_EACH (tree, &lists[i]) {
      double other = widening_in(&lists[!i], tree);
      changed += other == 0;
      assert_true(fabs(other - tree->widening) < 0.15);
    }
  }
  assert_true(changed > 10);
  for (int i = 0; i < 2; i++) ARRAY_FREE(&lists[i]);
  close_rig(rig);
}

RUN_TESTS(CASE(near_trees_are_all_there_and_far_ones_cover_as_much_as_all_would),
          CASE(no_tree_pops_as_the_eye_moves))
