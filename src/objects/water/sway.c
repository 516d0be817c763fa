#include "objects/water/sway.h"

#include "objects/water/generated.h"

enum { MAP_SIDE = 24 };
static const double MAP_CELL = 2.5; /* m */

/* The water's own ground, or else the scene's first. */
static const Object *bed_of(const Frame *frame, const Object *water) {
  const Object *ground = water_shore(frame, water);
  for (int i = 0; !ground && i < frame->world->objects.count; i++)
    if (frame->world->objects.items[i]->type->ground.at) ground = frame->world->objects.items[i];
  return ground;
}

static void choose_surges(const Frame *frame, const Sea *sea, double height, FlowBlock *flow) {
  double strengths[MOST_WAVES];
  for (int i = 0; i < sea->count; i++)
    strengths[i] = sea->terms[i].amplitude * sea->terms[i].omega * exp(sea->terms[i].k * height);
  for (int slot = 0; slot < COUNT_OF(flow->surges) && slot < sea->count; slot++) {
    int best = 0;
    for (int i = 1; i < sea->count; i++) best = strengths[i] > strengths[best] ? i : best;
    const WaveTerm *term = &sea->terms[best];
    double phase = wrap(wave_phase(term, frame->view.eye.x, frame->view.eye.z, frame->time), TAU);
    put_vec4(flow->surges[slot], (Vec3){term->k * term->dx, term->k * term->dz, phase},
             term->amplitude * term->omega);
    strengths[best] = -1;
  }
}

/* Each texel has the flow in x and z, and what that was a quarter of a wave before. */
static void write_map(const Frame *frame, const Drawing *drawing, const Object *ground) {
  const Ocean *ocean = ((const Water *)drawing->object->state)->ocean;
  WaterDrawing *kept = drawing->state;
  Vec3 eye = frame->view.eye;
  Vec2 first = {MAP_CELL * (round(eye.x / MAP_CELL) - MAP_SIDE / 2.0),
                MAP_CELL * (round(eye.z / MAP_CELL) - MAP_SIDE / 2.0)};
  float texels[MAP_SIDE][MAP_SIDE][4] = {0};
  for (int i = 0; ocean && i < MAP_SIDE * MAP_SIDE; i++) {
    int column = i % MAP_SIDE, row = i / MAP_SIDE;
    Seabed bed = generated_seabed(drawing->object);
    Vec3 at = {first.x + column * MAP_CELL, 0, first.y + row * MAP_CELL};
    at.y = ground_height(ground, at.x, at.z, 0) - bed.level;
    Vec3 flow = ocean_flow(ocean, &bed, at, frame->time);
    Vec2 way = spectrum_dominant(&ocean->spectrum)->way;
    put_vec4(texels[row][column], (Vec3){flow.x, flow.z, -flow.y * way.x}, -flow.y * way.y);
  }
  texture_fit(&kept->surge, (TextureShape){MAP_SIDE, MAP_SIDE, .format = TEXELS_RGBA16F});
  texture_write(&kept->surge, (TexelBox){0, 0, 0, MAP_SIDE, MAP_SIDE}, texels);
  kept->flow.gust_scale = (float)(1 / (MAP_SIDE * MAP_CELL));
  kept->flow.gust_place[0] = (float)(((eye.x - first.x) / MAP_CELL + 0.5) / MAP_SIDE);
  kept->flow.gust_place[1] = (float)(((eye.z - first.y) / MAP_CELL + 0.5) / MAP_SIDE);
  frame_publish_texture(frame, drawing->object, "u_surge", &kept->surge);
}

void sway_publish(const Frame *frame, const Drawing *drawing) {
  const WaterParams *params = drawing->object->params;
  const Object *ground = bed_of(frame, drawing->object);
  WaterDrawing *kept = drawing->state;
  Vec3 eye = frame->view.eye;
  kept->flow = (FlowBlock){.level = (float)(params->level - eye.y),
                           .current = {(float)params->current.x, (float)params->current.y}};
  choose_surges(frame, &((const Water *)drawing->object->state)->sea,
                fmin(ground_height(ground, eye.x, eye.z, 0) - params->level, -1), &kept->flow);
  if (frame_defined(frame, drawing->object, "SWAY_WATER")) write_map(frame, drawing, ground);
  frame_publish_block(frame, drawing->object, "FlowBlock", &kept->flow_block, &kept->flow,
                      sizeof kept->flow);
}
