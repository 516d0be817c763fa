/* One mesh of a stem and its leaves is drawn for every strand, and bent along the strand's joints.
 */
#include "base/random.h"
#include "objects/kelp/kelp.h"
#include "render/frame.h"

enum { DETAIL_LEVELS = 3, MOST_LEAVES = 400 };
/* A leaf gets the next finer mesh from this many pixels long. */
static const double FINER_FROM[DETAIL_LEVELS - 1] = {70, 26};
static const double DETAIL[QUALITY_LEVELS] = {0.4, 0.55, 1, 1};

enum { LIT, SHADOW };

/* These two match the attributes of kelp.vert. */
typedef struct KelpVertex {
  float height;        /* Up the strand, from 0 to 1. */
  float along, across; /* On a leaf, from 0 to 1 and from -1 to 1. */
  float leaf;          /* Its number, or -1 for the stem. */
} KelpVertex;

typedef struct Strand {
  float root[3], first_joint;
  float flow[3], quirk;
} Strand;

typedef struct KelpDrawing {
  Geometry meshes[DETAIL_LEVELS];
  int links, leaves; /* What the meshes were made for. */
  Texture joints;
  ARRAY(float) texels;
  ARRAY(Strand) strands[DETAIL_LEVELS];
} KelpDrawing;

static void clear(void *state) {
  KelpDrawing *kept = state;
  texture_free(&kept->joints);
  ARRAY_FREE(&kept->texels);
  for (int level = 0; level < DETAIL_LEVELS; level++) {
    geometry_free(&kept->meshes[level]);
    ARRAY_FREE(&kept->strands[level]);
  }
}

static void programs(Frame *frame, const Object *object, Programs *list) {
  (void)object;
  frame_want_lit(frame, list, LIT,
                 (ProgramName){.vertex = "kelp/kelp.vert", .fragment = "kelp/kelp.frag"});
  if (frame->quality > QUALITY_LOW)
    frame_want_shadow(frame, list, SHADOW, (ProgramName){.vertex = "kelp/kelp.vert"});
}

typedef ARRAY(KelpVertex) KelpVertices;

static void add_row(KelpVertices *vertices, KelpVertex middle, int columns) {
  for (int column = 0; column <= columns; column++) {
    middle.across = columns ? 2 * (float)column / (float)columns - 1 : 0;
    ARRAY_PUSH(vertices, middle);
  }
}

/* It comes to a point at each end. */
static void add_leaf(KelpVertices *vertices, Indices *indices, KelpVertex leaf, int rows,
                     int columns) {
  uint32_t base = (uint32_t)vertices->count;
  for (int row = 0; row <= rows; row++) {
    leaf.along = (float)row / (float)rows;
    add_row(vertices, leaf, row == 0 || row == rows ? 0 : columns);
  }
  uint32_t tip = (uint32_t)vertices->count - 1;
  indices_add_grid(indices, base + 1, columns, rows - 2);
  for (uint32_t column = 1; column <= (uint32_t)columns; column++) {
    const uint32_t ends[] = {base, base + column, base + column + 1,
                             tip,  tip - column,  tip - column - 1};
    for (int i = 0; i < COUNT_OF(ends); i++) ARRAY_PUSH(indices, ends[i]);
  }
}

static void create_mesh(Geometry *mesh, int links, int leaves, int level) {
  static const int segments[DETAIL_LEVELS] = {10, 5, 2}, columns[DETAIL_LEVELS] = {2, 1, 1};
  KelpVertices vertices = {0};
  Indices indices = {0};
  int stem_segments = level == 0 ? 2 * links : level == 1 ? links : (links + 2) / 3;
  indices_add_grid(&indices, 0, 1, stem_segments);
  for (int row = 0; row <= stem_segments; row++) {
    float height = (float)row / (float)stem_segments;
    add_row(&vertices, (KelpVertex){.height = height, .along = height, .leaf = -1}, 1);
  }
  for (int leaf = 0; leaf < leaves; leaf++)
    add_leaf(&vertices, &indices,
             (KelpVertex){.height = (float)(leaf + 1) / (float)leaves, .leaf = (float)leaf},
             segments[level], columns[level]);
  geometry_create(mesh, (GeometryShape){(const float *)vertices.items, vertices.count, 1,
                                        indices.items, indices.count, .instance_vectors = 2});
  ARRAY_FREE(&vertices);
  ARRAY_FREE(&indices);
}

static void prepare(Frame *frame, Drawing *drawing) {
  const KelpParams *params = drawing->object->params;
  const Chains *chains = &((const Kelp *)drawing->object->state)->chains;
  KelpDrawing *kept = drawing->state;
  int leaves = (int)fmin(params->links * params->link_length / params->leaf_spacing, MOST_LEAVES);
  for (int level = 0;
       level < DETAIL_LEVELS && (kept->links != params->links || kept->leaves != leaves); level++)
    create_mesh(&kept->meshes[level], params->links, leaves, level);
  kept->links = params->links, kept->leaves = leaves;

  int joints = chains->count * (chains->links + 1);
  float *texel = kept->texels.items =
      memory_reserve(kept->texels.items, &kept->texels.capacity, 4 * joints + 1, sizeof(float));
  for (int strand = 0; strand < chains->count; strand++)
    for (int joint = 0; joint <= chains->links; joint++, texel += 4)
      put_vec4(texel, chains_joint(chains, strand, joint, frame->blend), 0);
  texture_write_list(&kept->joints, TEXELS_RGBA32F, kept->texels.items, joints);
}

static void draw_strands(Frame *frame, Drawing *drawing, int slot) {
  const KelpParams *params = drawing->object->params;
  const Kelp *kelp = drawing->object->state;
  const Chains *chains = &kelp->chains;
  KelpDrawing *kept = drawing->state;
  const Program *program =
      frame_leaves_out(frame, params->water) ? NULL : frame_use(frame, &drawing->programs, slot);
  if (!program) return;

  for (int level = 0; level < DETAIL_LEVELS; level++) kept->strands[level].count = 0;
  for (int i = 0; i < chains->count; i++) {
    Vec3 root = frame_relative(frame, kelp->roots[i]),
         middle = vec3_add(root, chains_joint(chains, i, chains->links / 2, 1));
    double radius = (chains->links / 2.0 + 1) * chains->link_length[i] + params->leaf_length,
           distance = vec3_length(middle);
    if (distance - radius > frame->sight || !view_sees_ball(&frame->view, middle, radius)) continue;
    double pixels =
        params->leaf_length / (distance * frame->view.pixel + 1e-9) * DETAIL[frame->quality];
    int level = slot == SHADOW || frame->view.is_second
                    ? DETAIL_LEVELS - 1
                    : (pixels < FINER_FROM[0]) + (pixels < FINER_FROM[1]);
    Strand strand = {.flow = {chains->flow[1][0][i], chains->flow[1][1][i], chains->flow[1][2][i]},
                     .quirk = (float)(hash_add(drawing->object->seed, (uint64_t)i) % 4096)};
    put_vec4(strand.root, root, i * (chains->links + 1));
    ARRAY_PUSH(&kept->strands[level], strand);
  }
  program_texture(program, "u_joints", &kept->joints);
  program_vec3(program, "u_shape", (Vec3){params->links, params->leaf_length, params->leaf_width});
  program_color(program, "u_color", params->color);
  program_color(program, "u_tip_color", params->tip_color);
  for (int level = 0; level < DETAIL_LEVELS; level++)
    geometry_draw(&kept->meshes[level], frame->state, kept->strands[level].count,
                  (const float *)kept->strands[level].items);
}

static void draw_shadow(Frame *frame, Drawing *drawing) {
  if (frame->view.cascade < 2) draw_strands(frame, drawing, SHADOW);
}

static void draw(Frame *frame, Drawing *drawing) { draw_strands(frame, drawing, LIT); }

const DrawType kelp_draw_type = {
    .type = &kelp_type,
    .state_size = sizeof(KelpDrawing),
    .clear = clear,
    .programs = programs,
    .phases = {[PHASE_PREPARE] = prepare, [PHASE_SHADOW] = draw_shadow, [PHASE_OPAQUE] = draw}};
