#include "world/playback.h"

#include "base/period.h"
#include "base/random.h"

static uint64_t name_hash(const char *name) { return name && *name ? hash_string(0, name) : 0; }

static int clip_by_hash(const Rig *rig, uint64_t hash) {
  for (int i = 0; hash && i < rig->clips.count; i++)
    if (name_hash(rig->clips.items[i].name) == hash) return i;
  return rig->clips.count && hash == name_hash("*") ? EVERY_CLIP : NO_CLIP;
}

int clip_find(const Rig *rig, const char *name) { return clip_by_hash(rig, name_hash(name)); }

int clip_require(const Rig *rig, const char *name, const Object *object, Place place,
                 Report *report) {
  enum { MOST_LISTED = 12 };
  int clip = clip_find(rig, name);
  if (clip != NO_CLIP) return clip;
  Suggestion suggestion = {.typed = name};
  Text list = {0};
  for (int i = 0; i < rig->clips.count; i++) {
    suggestion_offer(&suggestion, rig->clips.items[i].name);
    if (i < MOST_LISTED) text_printf(&list, "%s\"%.80s\"", i ? ", " : "", rig->clips.items[i].name);
  }
  if (rig->clips.count > MOST_LISTED)
    text_printf(&list, " and %d more", rig->clips.count - MOST_LISTED);
  report_error(report, place, "the mesh of \"%s\" has no clip \"%.80s\" (it has %s)%s",
               object->name, name, rig->clips.count ? text_string(&list) : "none",
               suggestion_hint(&suggestion));
  text_free(&list);
  return NO_CLIP;
}

int node_require(const Rig *rig, const char *name, const Object *object, Place place,
                 Report *report) {
  for (int i = 0; *name && i < rig->nodes.count; i++)
    if (strcmp(rig->nodes.items[i].name, name) == 0) return i;
  Suggestion suggestion = {.typed = name};
  ARRAY_EACH (node, &rig->nodes) {
    if (*node->name) suggestion_offer(&suggestion, node->name);
  }
  report_error(report, place, "the mesh of \"%s\" has no node \"%.80s\"%s", object->name, name,
               suggestion_hint(&suggestion));
  return -1;
}

static double time_of(const Take *take, double time) {
  return take->time + take->speed * (time - take->since);
}

static double share_of(const Take *take, double time) {
  return take->fade > 0 ? smoothstep(0, take->fade, time - take->began) : 1;
}

static void drop_takes(Playback *playback, int first, int count) {
  playback->count -= count;
  memmove(playback->takes + first, playback->takes + first + count,
          (size_t)(playback->count - first) * sizeof(Take));
}

static void change_clip(Playback *playback, const Animation *animation, double now) {
  Take take = playback->takes[playback->count - 1];
  /* One that was chosen this very moment has not shown yet. */
  if (take.began == now)
    playback->count--;
  else if (playback->count == MOST_CLIP_LAYERS)
    drop_takes(playback, 0, 1);
  take.clip = name_hash(animation->clip.text);
  take.began = now, take.fade = animation->fade;
  if (!animation->loops) take.time = 0, take.since = now;
  playback->takes[playback->count++] = take;
}

/* A clip that loops is fitted to the scene's period, unless it is over twice as long. */
static double speed_of(const Animation *animation, const Rig *rig, double period) {
  if (period == 0 || !animation->loops) return animation->speed;
  int clip = clip_find(rig, animation->clip.text);
  double seconds = clip == NO_CLIP ? 0 : clip_seconds(rig, clip),
         hertz = seconds > 0 ? period_hertz(period, animation->speed / seconds) : 0;
  return hertz != 0 ? hertz * seconds : animation->speed;
}

void playback_follow(Playback *playback, Animation *animation, const Rig *rig,
                     const Object *object) {
  const Slot *slot = &object->slots[param_find(&object->type->params, "animation_time")];
  double now = object->world->time, speed = speed_of(animation, rig, object->world->period);
  bool is_set =
      animation->time != playback->shown_time || slot->assigned_tick != playback->assigned_tick;
  if (!playback->count) {
    bool starts_now = object->added_later && (slot->writer == BY_SCRIPT || !animation->loops);
    playback->takes[playback->count++] = (Take){name_hash(animation->clip.text), animation->time,
                                                starts_now ? now : 0, speed, .began = now};
    is_set = false;
  }
  if (playback->takes[playback->count - 1].clip != name_hash(animation->clip.text))
    change_clip(playback, animation, now);

  Take *take = &playback->takes[playback->count - 1];
  if (is_set || take->speed != speed) {
    take->time = is_set ? animation->time : time_of(take, now);
    take->since = now, take->speed = speed;
  }
  take->loops = animation->loops, take->in_step = take->loops && object->world->period > 0;
  if (take->clip) animation->time = time_of(take, now);
  playback->shown_time = animation->time, playback->assigned_tick = slot->assigned_tick;

  /* Frames still show the tick before. */
  int oldest = playback->count - 1;
  while (oldest > 0 && share_of(&playback->takes[oldest], now - TICK_SECONDS) < 1) oldest--;
  drop_takes(playback, 0, oldest);
}

ClipMix playback_mix(const Playback *playback, const Rig *rig, double time) {
  ClipMix clips = {0};
  bool moves = false;
  for (const Take *take = playback->takes; take < playback->takes + playback->count; take++) {
    int clip = clip_by_hash(rig, take->clip);
    clips.layers[clips.count++] =
        (ClipLayer){clip, time_of(take, time), share_of(take, time), take->loops, take->in_step};
    moves |= clip != NO_CLIP;
  }
  return moves ? clips : (ClipMix){0};
}

uint64_t playback_hash(const Playback *playback, uint64_t hash) {
  /* The present take is in the parameters. */
  for (int i = 0; i + 1 < playback->count; i++)
    hash = hash_number(hash_add(hash, playback->takes[i].clip), playback->takes[i + 1].began);
  return hash;
}
