#include "objects/wind/wind.h"
#include "render/frame.h"
#include "render/sharing.h"

typedef struct WindDrawing {
  FlowBlock flow;
  Block block;
} WindDrawing;

static void clear(void *state) { block_free(&((WindDrawing *)state)->block); }

static void features(Frame *frame, const Object *object) {
  frame_define(frame, object, "SWAY_WIND");
}

static void describe(Frame *frame, Drawing *const *drawings, int count) {
  for (int i = 0; i < count; i++) {
    const Object *object = drawings[i]->object;
    const WindParams *params = object->params;
    WindDrawing *kept = drawings[i]->state;
    Drifted drifted = drift_before(object->state, 1 - frame->blend);
    Vec2 place = wind_pattern_place(object, frame->view.eye, drifted),
         weights = drifted_weights(drifted, params->gust_size);
    double tile = wind_tile(object);
    Vec3 toward = vec3_toward(params->direction, 0);
    kept->flow = (FlowBlock){.direction = {(float)toward.x, (float)toward.z},
                             .speed = (float)params->speed,
                             .gustiness = (float)params->gustiness,
                             .gust_place = {(float)place.x, (float)place.y},
                             .gust_scale = (float)(1 / tile),
                             .gust_echo = {(float)wrap(drifted.echo.x / tile, 1),
                                           (float)wrap(drifted.echo.z / tile, 1), (float)weights.x,
                                           (float)weights.y}};
    frame_publish_block(frame, object, "FlowBlock", &kept->block, &kept->flow, sizeof kept->flow);
  }
}

const DrawType wind_draw_type = {.type = &wind_type,
                                 .state_size = sizeof(WindDrawing),
                                 .clear = clear,
                                 .features = features,
                                 .describe = describe};
