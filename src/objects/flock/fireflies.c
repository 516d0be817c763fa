#include "objects/flock/fireflies.h"

#include "base/period.h"
#include "objects/flock/flock.h"

static const double REACH = 2.5; /* m of ground that one lights, as in firefly.vert. */

enum { DOTS, POOLS };
enum { ALL_OF_THEM = -1 /* A deferred item; the others are single members. */ };

void fireflies_programs(Frame *frame, Programs *programs) {
  ProgramName name = {.vertex = "flock/firefly.vert", .fragment = "flock/firefly.frag"};
  frame_want_lit(frame, programs, DOTS, name);
  name.defines = "GLOW_PASS";
  frame_want_lit(frame, programs, POOLS, name);
}

static void gather(const Frame *frame, const FlockParams *params, Fireflies *kept,
                   const Roster *roster) {
  roster_select(roster, &frame->view,
                (Sorting){&kept->seen, &(double){params->glow > 0 ? INFINITY : 0}, 1, 2 * REACH});
  ARRAY_EACH (member, &kept->seen) {
    double pulse =
        period_seconds(frame->world->period, params->pulse * (0.7 + 0.6 * member->quirks[0]));
    member->stroke = (float)wrap(frame->time / pulse + member->quirks[1], 1);
  }
}

static void draw(Frame *frame, const Drawing *drawing, Fireflies *kept, int slot,
                 const Members *members) {
  const FlockParams *params = drawing->object->params;
  const Program *program = frame_use(frame, &drawing->programs, slot);
  if (!program) return;
  program_vec4(program, "u_shine", params->glow_color.r, params->glow_color.g, params->glow_color.b,
               params->glow);
  geometry_fit_grid(&kept->quad, 1, 1, sizeof(Member) / sizeof(float[4]));
  geometry_draw(&kept->quad, frame->state, members->count, (const float *)members->items);
}

void fireflies_draw_glow(Frame *frame, const Drawing *drawing, Fireflies *kept,
                         const Roster *roster) {
  const FlockParams *params = drawing->object->params;
  const Object *ground = world_follow(frame->world, params->ground, ROLE_GROUND);
  gather(frame, params, kept, roster);
  ARRAY_EACH (member, &kept->seen) {
    Vec3 at = vec3_add(frame->view.eye, get_vec3(member->position));
    member->altitude = (float)(at.y - ground_height(ground, at.x, at.z, at.y - 1));
  }
  draw(frame, drawing, kept, POOLS, &kept->seen);
}

/* Light adds up in any order, so they need sorting only among things that cover them. */
void fireflies_defer(Frame *frame, Drawing *drawing, Fireflies *kept, const Roster *roster) {
  gather(frame, drawing->object->params, kept, roster);
  if (!frame->has_transparent) {
    frame_defer(frame, drawing, 0, ALL_OF_THEM);
    return;
  }
  ARRAY_EACH (member, &kept->seen)
    frame_defer(frame, drawing, vec3_length(view_as_seen(&frame->view, get_vec3(member->position))),
                (int)(member - kept->seen.items));
}

void fireflies_draw_deferred(Frame *frame, const Drawing *drawing, Fireflies *kept,
                             const Deferred *run, int count) {
  kept->some.count = 0;
  for (int i = 0; i < count && run[i].item != ALL_OF_THEM; i++)
    ARRAY_PUSH(&kept->some, kept->seen.items[run[i].item]);
  draw(frame, drawing, kept, DOTS, run->item == ALL_OF_THEM ? &kept->seen : &kept->some);
}

void fireflies_free(Fireflies *kept) {
  ARRAY_FREE(&kept->seen);
  ARRAY_FREE(&kept->some);
  geometry_free(&kept->quad);
}
